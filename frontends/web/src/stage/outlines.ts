// The tools that draw an arc or a polygon, one point at a time.
import { signal } from "@preact/signals";
import type { Vec } from "../engine/frame";
import { tool } from "../state/screen";
import { view } from "./camera";
import { distance } from "./geometry";
import { drawObstacle } from "./sketches";

export const corners = signal<Vec[]>([]);
tool.subscribe(() => (corners.value = []));

const isAt = (point: Vec, other?: Vec): boolean =>
  other !== undefined && distance(point, other) * view.value.scale < 12;

// An arc ends with its third point, and a polygon on its first or last one.
export function addCorner(point: Vec): void {
  const before = corners.value;
  const closes = isAt(point, before.at(0)) || isAt(point, before.at(-1));
  const points = closes ? before : [...before, point];
  const isDone = tool.value === "arc" ? points.length === 3 : closes && points.length > 2;
  corners.value = isDone ? [] : points;
  if (isDone) drawObstacle(tool.value === "arc" ? { arc: points } : { polygon: points });
}
