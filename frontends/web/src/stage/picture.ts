// What a painter needs: a frame, a view of it, and the choices of how it looks.
import { DISK, type Frame, type Vec } from "../engine/frame";
import type { Theme } from "../state/preferences";
import { sizeOf, type View } from "./geometry";
import { DISK_COLORS, INKS, mix, rgbOf, SCALE, type Inks, type Rgb } from "./palette";

export interface Looks {
  theme: Theme;
  shaded?: boolean; // by a scale, in place of the disks' own colours
  arrows?: boolean;
  numbers?: boolean;
  center?: boolean;
  snap?: boolean;
  dimmed?: boolean; // behind an explanation
  miniature?: boolean;
  selected?: number;
  hoveredWall?: number;
  pistonAt?: { wall: number; to: number };
  sketch?: { shape: "segment" | "circle"; from: Vec; to: Vec };
}

export interface Picture extends Looks {
  pen: CanvasRenderingContext2D;
  view: View;
  frame: Frame;
  inks: Inks;
  colors: Rgb[];
  colorOf(index: number): number; // a place in `colors`
}

// Up to this many, disks are told apart: by colour, shading and arrows that can be dragged.
export const FEW = 60;

export function ownColor(frame: Frame, index: number): string {
  const look = frame.disks[index * DISK.stride + DISK.look];
  const spare =
    frame.size <= FEW && frame.colors.length === 1 ? frame.disks[index * DISK.stride + DISK.name] : look;
  return frame.colors[look] || DISK_COLORS[spare % DISK_COLORS.length];
}

export function pictureOf(pen: CanvasRenderingContext2D, view: View, frame: Frame, looks: Looks): Picture {
  const { disks, size } = frame;
  const lift = (hex: string): Rgb =>
    mix(rgbOf(hex), [255, 255, 255], looks.theme === "dark" ? (size > FEW ? 0.2 : 0.1) : 0);
  const base = { ...looks, pen, view, frame, inks: INKS[looks.theme] };
  if (looks.shaded) {
    const colorOf = (index: number): number =>
      Math.round(disks[index * DISK.stride + DISK.shade] * (SCALE.length - 1));
    return { ...base, colors: SCALE, colorOf };
  }
  if (size <= FEW) {
    return {
      ...base,
      colors: Array.from({ length: size }, (_, i) => lift(ownColor(frame, i))),
      colorOf: (i) => i,
    };
  }
  const colors = frame.colors.map((color, look) => lift(color || DISK_COLORS[look % DISK_COLORS.length]));
  return { ...base, colors, colorOf: (index) => disks[index * DISK.stride + DISK.look] };
}

// An arrow shows how far its disk goes in this time.
export function arrowTime({ guides, size }: Frame): number {
  return sizeOf(guides) / Math.max(9, Math.sqrt(size)) / guides.speed;
}

// A point has no size, and is drawn as a dot.
export function shownRadius(radius: number, view: View, frame: Frame): number {
  return radius > 0 ? radius * view.scale : frame.size <= FEW ? Math.min(4, view.width / 70) : 1.2;
}
