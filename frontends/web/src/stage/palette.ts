// The colours of the canvas. Those of the rest of the page are in styles/theme.css.
import type { Theme } from "../state/preferences";

export type Rgb = [number, number, number];

// Okabe and Ito's set, which stays distinct under the common kinds of colour blindness.
export const DISK_COLORS = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7"];
// It grows lighter all the way, so it reads without its hues too.
export const SCALE_COLORS = ["#3449b5", "#8546bb", "#cf4f86", "#f0813f", "#f5c52e"];

export interface Inks {
  table: string;
  grid: string;
  wall: string;
  ink: string;
  faint: string;
  accent: string;
  warm: string;
  momentum: string;
}

export const INKS: Record<Theme, Inks> = {
  light: {
    table: "#f6f4ee",
    grid: "#e6e2d7",
    wall: "#2b3640",
    ink: "#1b242c",
    faint: "#626d77",
    accent: "#0b6e68",
    warm: "#d55e00",
    momentum: "#9a6fd0",
  },
  dark: {
    table: "#0f171d",
    grid: "#1c2831",
    wall: "#8fa1af",
    ink: "#edf1f4",
    faint: "#93a1ad",
    accent: "#5fd0c2",
    warm: "#f58a3c",
    momentum: "#b592e6",
  },
};

export function rgbOf(hex: string): Rgb {
  const value = parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function mix(a: Rgb, b: Rgb, share: number): Rgb {
  return a.map((part, i) => Math.round(part + (b[i] - part) * share)) as Rgb;
}

export const css = (color: Rgb): string => `rgb(${color.join()})`;

const SHADES = 48;
export const SCALE: Rgb[] = Array.from({ length: SHADES }, (_, shade) => {
  const place = (shade / (SHADES - 1)) * (SCALE_COLORS.length - 1);
  const below = Math.min(Math.floor(place), SCALE_COLORS.length - 2);
  return mix(rgbOf(SCALE_COLORS[below]), rgbOf(SCALE_COLORS[below + 1]), place - below);
});
