// The table, the engine's shapes, and the grips of the walls.
import type { Bounds, Box, Shape, Vec } from "../engine/frame";
import { WALLS } from "../engine/rules";
import { gridStep, plus, roundStep, times, toScene, toScreen, type View } from "./geometry";
import { css } from "./palette";
import { FEW, type Picture } from "./picture";

// On the screen, and numbered as the walls are: left, right, bottom, top.
export function wallEnds(view: View, box: Bounds, outset = 0): [Vec, Vec][] {
  const [left, bottom] = plus(toScreen(view, box.min), [-outset, outset]);
  const [right, top] = plus(toScreen(view, box.max), [outset, -outset]);
  const upright = [left, right].map((x) => [bottom, top].map((y) => [x, y]));
  const level = [bottom, top].map((y) => [left, right].map((x) => [x, y]));
  return [...upright, ...level] as [Vec, Vec][];
}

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

export function clipTo(pen: CanvasRenderingContext2D, view: View, box: Box): void {
  const [[[left, bottom]], [, [right, top]]] = wallEnds(view, box);
  pen.beginPath();
  pen.rect(left, top, right - left, bottom - top);
  pen.clip();
}

export function paintTable({ pen, view, frame, inks, snap, miniature }: Picture): void {
  pen.save();
  if (frame.world.box) clipTo(pen, view, frame.world.box);
  pen.fillStyle = inks.table;
  pen.fillRect(0, 0, view.width, view.height);
  if (snap || (frame.size <= FEW && !miniature)) {
    const step = snap ? gridStep(view) : roundStep(40 / view.scale);
    const corner = toScene(view, [0, 0]).map((value) => Math.floor(value / step) * step) as Vec;
    const [x, y] = toScreen(view, corner);
    const gap = step * view.scale;
    pen.fillStyle = snap ? inks.faint : inks.grid;
    pen.globalAlpha = snap ? 0.3 : 0.75;
    for (let i = 0; i * gap < view.width + gap; i++) pen.fillRect(Math.round(x + i * gap), 0, 1, view.height);
    for (let i = -1; i * gap < view.height; i++) pen.fillRect(0, Math.round(y + i * gap), view.width, 1);
  }
  pen.restore();
}

// In the pen's colour and width.
function paintShape({ pen, view }: Picture, { form, radius }: Shape, from: Vec, to: Vec): void {
  if (form === "disk" || form === "hole") {
    pen.beginPath();
    pen.arc(...from, radius * view.scale, 0, 2 * Math.PI);
    return pen.fill();
  }
  const width = pen.lineWidth;
  if (form.startsWith("dash"))
    pen.setLineDash(form === "dashes" ? [width, 1.5 * width] : [2 * width, 3 * width]);
  if (form === "dashes" || form === "thread") pen.lineWidth /= form === "dashes" ? 3 : 2;
  if (form.endsWith("ring")) ring(pen, from, radius * view.scale + (form === "ring" ? width / 2 : 0));
  else line(pen, from, to);
  pen.setLineDash([]);
}

// Holes lie under the disks, and all else over them.
export function paintInside(picture: Picture, holes: boolean): void {
  const { pen, view, frame, theme, miniature, inks, probed } = picture;
  for (const shape of frame.shapes.filter(({ wall, form }) => wall < 0 && (form === "hole") === holes)) {
    const isProbed = probed === shape.obstacle || probed === `divider ${shape.divider}`;
    pen.fillStyle = pen.strokeStyle = isProbed ? inks.accent : css(shape[theme]);
    pen.lineWidth = miniature ? 1 : 2.5;
    paintShape(picture, shape, toScreen(view, shape.from), toScreen(view, shape.to));
  }
}

// Back to the box as it was opened, so that a wall which has moved in is seen as a piston in its cylinder.
function paintCylinder({ pen, view, frame: { guides } }: Picture, box: Box, wall: number): void {
  const axis = wall >> 1;
  if (wall % 2 ? box.max[axis] >= guides.max[axis] : box.min[axis] <= guides.min[axis]) return;
  const [now, first] = [box, guides].map((bounds) => wallEnds(view, bounds, pen.lineWidth / 2)[wall]);
  pen.globalAlpha = 0.2;
  for (const end of [...now, times(plus(...now), 0.5)]) line(pen, end, end.with(axis, first[0][axis]) as Vec);
  pen.globalAlpha = 1;
}

// It shows that the wall can be dragged.
function paintGrip({ pen, inks }: Picture, wall: number, ends: [Vec, Vec]): void {
  const middle = plus(times(plus(...ends), 0.5), [[-3, 3, 0, 0][wall], [0, 0, 3, -3][wall]]);
  const half: Vec = wall < 2 ? [0, 16] : [16, 0];
  pen.lineWidth = 10;
  line(pen, plus(middle, half), plus(middle, times(half, -1)));
  pen.strokeStyle = inks.table;
  pen.lineWidth = 2;
  line(pen, plus(middle, times(half, 0.6)), plus(middle, times(half, -0.6)));
}

export function paintWalls(picture: Picture): void {
  const { pen, view, frame, theme, inks, hoveredWall, miniature, dimmed } = picture;
  const { box } = frame.world;
  if (!box) return;
  const width = miniature ? 1.5 : 4;
  const ends = wallEnds(view, box, width / 2);
  for (const shape of frame.shapes.filter(({ wall }) => wall >= 0)) {
    const { wall } = shape;
    const isSolid = !box.periodic[wall >> 1];
    const isLit = !miniature && (wall === hoveredWall || (box.wallVelocity[wall] !== 0 && !box.swings));
    pen.strokeStyle = css(shape[theme]);
    pen.lineWidth = width;
    if (isSolid && frame.time > 0) paintCylinder(picture, box, wall);
    if (isLit || picture.probed === WALLS[wall]) pen.strokeStyle = inks.accent;
    paintShape(picture, shape, ...ends[wall]);
    if (isSolid && !miniature && !dimmed && (wall === 1 || isLit)) paintGrip(picture, wall, ends[wall]);
  }
  if (miniature || dimmed) return;
  pen.fillStyle = inks.table;
  pen.strokeStyle = css(frame.shapes.at(-1)![theme]);
  pen.lineWidth = 5;
  ring(pen, ends[1][1], 4.25);
  pen.fill();
}
