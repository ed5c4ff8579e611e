// What is drawn about the disks: trails, arrows, the centre of mass, and guides for the hand.
import { css, line, ring } from "../../../js/src/drawing/shapes";
import { wallEnds } from "../../../js/src/drawing/view";
import { diskAt, diskNamed, type Disk, type Frame, type Vec } from "../engine/frame";
import { formatNumber } from "../text/numbers";
import { clamp, distance, gridStep, minus, plus, times, toScreen, unit, type View } from "./geometry";
import { arrowTime, FEW, shownRadius, type Picture } from "./picture";

const MOST_ARROWS = 3000;
const FADES = 14;

export function paintTrails(picture: Picture): void {
  const { pen, view, frame, inks, miniature } = picture;
  const { trails, world } = frame;
  const jump = [0, 1].map((axis) =>
    world.box?.periodic[axis] ? (world.box.max[axis] - world.box.min[axis]) / 2 : Infinity,
  );
  const point = (at: number): Vec => toScreen(view, [trails.x[at], trails.y[at]]);
  const fadeAt = (at: number): number => Math.floor((1 - trails.age[at]) * FADES);
  const joins = (at: number, next: number): boolean =>
    trails.disk[at] === trails.disk[next] &&
    Math.abs(trails.x[at] - trails.x[next]) < jump[0] &&
    Math.abs(trails.y[at] - trails.y[next]) < jump[1];
  pen.lineCap = "butt";
  pen.lineWidth = miniature ? 1.2 : 2.2;
  for (let at = 0; at + 1 < trails.x.length;) {
    const [begin, fade] = [at, fadeAt(at)];
    pen.beginPath();
    pen.moveTo(...point(at));
    for (; joins(at, at + 1) && fadeAt(at) === fade; at++) pen.lineTo(...point(at + 1));
    pen.strokeStyle = frame.size > FEW ? inks.ink : css(picture.colorOf(trails.disk[begin]));
    pen.globalAlpha = clamp((fade + 0.5) / FADES, 0, 1) * 0.7;
    pen.stroke();
    if (at === begin) at++;
  }
  pen.lineCap = "round";
  pen.globalAlpha = 1;
}

// Where a disk's velocity can be grabbed: at its arrow's tip, or beside it if the arrow is too short.
export function velocityHandle(view: View, frame: Frame, disk: Disk): Vec {
  const center = toScreen(view, disk.position);
  const tip = toScreen(view, plus(disk.position, times(disk.velocity, arrowTime(frame))));
  if (distance(center, tip) > 16) return tip;
  return plus(center, times(unit([1, -1]), shownRadius(disk.radius, view, frame) + 12));
}

export function disksWithHandles(frame: Frame, arrows?: boolean, selected?: number): Disk[] {
  if (arrows && frame.size <= FEW)
    return Array.from({ length: frame.size }, (_, index) => diskAt(frame, index));
  const disk = diskNamed(frame, selected);
  return disk ? [disk] : [];
}

function paintArrow({ pen, view, frame }: Picture, from: Vec, velocity: Vec, width: number): void {
  const [tail, tip] = [from, plus(from, times(velocity, arrowTime(frame)))].map((end) => toScreen(view, end));
  const head = Math.min(4.4 * width, 22, distance(tail, tip) * 0.6);
  const [x, y] = times(unit(minus(tip, tail)), head);
  const neck = minus(tip, [x, y]);
  pen.lineWidth = width;
  line(pen, tail, neck);
  pen.beginPath();
  pen.moveTo(...tip);
  pen.lineTo(...plus(neck, [-y * 0.45, x * 0.45]));
  pen.lineTo(...plus(neck, [y * 0.45, -x * 0.45]));
  pen.fill();
}

// On a disk of the mean mass, the arrows of momentum and velocity are equally long.
export function paintMomenta(picture: Picture): void {
  const { pen, frame, inks } = picture;
  pen.save();
  pen.strokeStyle = pen.fillStyle = inks.momentum;
  pen.lineCap = "butt";
  pen.globalAlpha = 0.8;
  frame.momenta?.forEach((momentum, index) =>
    paintArrow(picture, diskAt(frame, index).position, times(momentum, 1 / frame.guides.mass), 9),
  );
  pen.restore();
}

export function paintArrows(picture: Picture): void {
  const { pen, view, frame, inks, arrows, selected } = picture;
  pen.strokeStyle = pen.fillStyle = inks.ink;
  for (
    let index = 0, drawn = 0;
    arrows && frame.size > FEW && index < frame.size && drawn < MOST_ARROWS;
    index++
  ) {
    const disk = diskAt(frame, index);
    const [x, y] = toScreen(view, disk.position);
    if (x < 0 || y < 0 || x > view.width || y > view.height) continue;
    paintArrow(picture, disk.position, disk.velocity, 1.1);
    drawn++;
  }
  for (const disk of disksWithHandles(frame, arrows, selected)) {
    pen.strokeStyle = inks.ink;
    paintArrow(picture, disk.position, disk.velocity, 2.4);
    pen.lineWidth = 1.2;
    pen.globalAlpha = 0.4;
    ring(pen, velocityHandle(view, frame, disk), 9);
    pen.globalAlpha = 1;
    if (disk.name !== selected) continue;
    pen.strokeStyle = inks.accent;
    pen.lineWidth = 2.5;
    ring(pen, toScreen(view, disk.position), shownRadius(disk.radius, view, frame) + 4);
  }
}

export function paintCenter({ pen, view, frame, inks }: Picture): void {
  if (!frame.sums.center) return;
  const center = toScreen(view, frame.sums.center);
  for (let quarter = 0; quarter < 4; quarter++) {
    pen.beginPath();
    pen.moveTo(...center);
    pen.arc(...center, 8, (quarter * Math.PI) / 2, ((quarter + 1) * Math.PI) / 2);
    pen.fillStyle = quarter % 2 ? inks.ink : inks.table;
    pen.fill();
  }
  pen.strokeStyle = inks.ink;
  pen.lineWidth = 1.5;
  ring(pen, center, 8);
}

export function paintGuides({ pen, view, frame, inks, sketch, corners = [], pistonAt, snap }: Picture): void {
  pen.strokeStyle = inks.accent;
  pen.lineWidth = 2.5;
  const points = corners.map((corner) => toScreen(view, corner));
  for (const point of points) ring(pen, point, 4);
  pen.setLineDash([6, 7]);
  points.slice(1).forEach((point, before) => line(pen, points[before], point));
  if (sketch?.shape === "segment") line(pen, toScreen(view, sketch.from), toScreen(view, sketch.to));
  if (sketch?.shape === "circle")
    ring(pen, toScreen(view, sketch.from), distance(sketch.from, sketch.to) * view.scale);
  if (sketch?.shape === "rectangle") {
    const corner = toScreen(view, sketch.from);
    pen.strokeRect(...corner, ...minus(toScreen(view, sketch.to), corner));
  }
  if (pistonAt && frame.world.box) {
    const { box } = frame.world;
    const side = pistonAt.wall % 2 ? "max" : "min";
    const moved = { ...box, [side]: box[side].with(pistonAt.wall >> 1, pistonAt.to) };
    line(pen, ...wallEnds(view, moved)[pistonAt.wall]);
  }
  pen.setLineDash([]);
  if (!snap) return;
  const length = gridStep(view) * view.scale;
  pen.strokeStyle = pen.fillStyle = inks.faint;
  pen.lineWidth = 1.5;
  line(pen, [12, view.height - 8], [12 + length, view.height - 8]);
  pen.font = "11px Inter, sans-serif";
  pen.fillText(formatNumber(gridStep(view)), 18 + length, view.height - 4);
}
