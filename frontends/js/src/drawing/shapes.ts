// The library's one list of shapes (carom/drawing.hpp), and how a canvas draws each.
import { columnsAt, type Places } from "../bridge/bridge.js";
import type { Vec } from "../explanation.js";

export interface Bounds {
  min: Vec;
  max: Vec;
}

type ShapeNumbers = "radius" | "light" | "dark" | "obstacle" | "wall" | "bond" | "source" | "divider";

/** Its colour is 0xRRGGBB, on a `light` ground or a `dark` one. Of the numbers of what it may show, the others are −1. */
export type Shape = Record<ShapeNumbers, number> &
  Record<"from" | "to", Vec> & {
    form: "disk" | "ring" | "line" | "dashes" | "hole" | "thread" | "dashed_line" | "dashed_ring";
  };

export interface ShapesText {
  shapes: Places;
  forms: Shape["form"][];
}

export function unpackShapes({ shapes, forms }: ShapesText, numbers: Float64Array): Shape[] {
  const all = columnsAt<ShapeNumbers | "form" | "fromX" | "fromY" | "toX" | "toY">(shapes, numbers);
  return Array.from(all.form, (form, i) => ({
    form: forms[form],
    from: [all.fromX[i], all.fromY[i]],
    to: [all.toX[i], all.toY[i]],
    radius: all.radius[i],
    light: all.light[i],
    dark: all.dark[i],
    obstacle: all.obstacle[i],
    wall: all.wall[i],
    bond: all.bond[i],
    source: all.source[i],
    divider: all.divider[i],
  }));
}

export const css = (color: number): string => `#${color.toString(16).padStart(6, "0")}`;

export function line(pen: CanvasRenderingContext2D, from: Vec, to: Vec): void {
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.stroke();
}

export function ring(pen: CanvasRenderingContext2D, center: Vec, radius: number): void {
  pen.beginPath();
  pen.arc(...center, radius, 0, 2 * Math.PI);
  pen.stroke();
}

// In the pen's colour and width. `from` and `to` are on the screen.
export function paintShape(
  pen: CanvasRenderingContext2D,
  scale: number,
  { form, radius }: Shape,
  from: Vec,
  to: Vec,
): void {
  if (form === "disk" || form === "hole") {
    pen.beginPath();
    pen.arc(...from, radius * scale, 0, 2 * Math.PI);
    return pen.fill();
  }
  const width = pen.lineWidth;
  if (form.startsWith("dash"))
    pen.setLineDash(form === "dashes" ? [width, 1.5 * width] : [2 * width, 3 * width]);
  if (form === "dashes" || form === "thread") pen.lineWidth /= form === "dashes" ? 3 : 2;
  if (form.endsWith("ring")) ring(pen, from, radius * scale + (form === "ring" ? width / 2 : 0));
  else line(pen, from, to);
  pen.setLineDash([]);
}
