// Points, and the map between the scene and the screen.
import { toScreen, type View } from "../../../js/src/drawing/view";
import type { Bounds, Vec } from "../engine/frame";

export { toScreen, type View };

export const plus = (a: Vec, b: Vec): Vec => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Vec, b: Vec): Vec => [a[0] - b[0], a[1] - b[1]];
export const times = (a: Vec, k: number): Vec => [a[0] * k, a[1] * k];
export const norm = (a: Vec): number => Math.hypot(a[0], a[1]);
export const distance = (a: Vec, b: Vec): number => norm(minus(a, b));
export const dot = (a: Vec, b: Vec): number => a[0] * b[0] + a[1] * b[1];
export const unit = (a: Vec): Vec => (norm(a) > 0 ? times(a, 1 / norm(a)) : [1, 0]);
export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);
export const sizeOf = ({ min, max }: Bounds): number => Math.max(...minus(max, min));

export function distanceToSegment(point: Vec, from: Vec, to: Vec): number {
  const way = minus(to, from);
  const share = clamp(dot(minus(point, from), way) / dot(way, way) || 0, 0, 1);
  return distance(point, plus(from, times(way, share)));
}

export function around(points: Vec[]): Bounds {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return { min: [Math.min(...xs), Math.min(...ys)], max: [Math.max(...xs), Math.max(...ys)] };
}

// The least of 1, 2, 5, 10, 20, … and their tenths that is no less than the value.
export function roundStep(value: number): number {
  const power = Math.floor(Math.log10(value));
  return [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`)).find((step) => step >= value) ?? value;
}

export function snapTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(14));
}

export type Camera = Pick<View, "center" | "scale">;

export function toScene({ center, scale, width, height }: View, [x, y]: Vec): Vec {
  return [center[0] + (x - width / 2) / scale, center[1] - (y - height / 2) / scale];
}

export function fit({ min, max }: Bounds, [width, height]: Vec, margin: number): Camera {
  const [across, up] = minus(max, min);
  const room = (pixels: number): number => Math.max(pixels - 2 * margin, pixels / 2, 1);
  return { center: times(plus(min, max), 0.5), scale: Math.min(room(width) / across, room(height) / up) };
}

export function viewOf(bounds: Bounds, [width, height]: Vec, margin: number): View {
  return { ...fit(bounds, [width, height], margin), width, height };
}

export const gridStep = (view: View): number => roundStep(22 / view.scale);
