// The table, its walls and the obstacles.
import { obstaclesOf, type Bounds, type Box, type Vec } from "../engine/frame";
import { gridStep, plus, roundStep, times, toScene, toScreen, type View } from "./geometry";
import { FEW, type Picture } from "./picture";

const WALL_WIDTH = 4;

// On the screen, and numbered as the walls are: left, right, bottom, top.
export function wallEnds(view: View, box: Bounds, outset = 0): [Vec, Vec][] {
  const [left, bottom] = plus(toScreen(view, box.min), [-outset, outset]);
  const [right, top] = plus(toScreen(view, box.max), [outset, -outset]);
  return [
    [
      [left, bottom],
      [left, top],
    ],
    [
      [right, bottom],
      [right, top],
    ],
    [
      [left, bottom],
      [right, bottom],
    ],
    [
      [left, top],
      [right, top],
    ],
  ];
}

export function line(pen: CanvasRenderingContext2D, from: Vec, to: Vec): void {
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.stroke();
}

function clipTo(pen: CanvasRenderingContext2D, view: View, box: Box): void {
  const [[[left, bottom]], [, [right, top]]] = wallEnds(view, box);
  pen.beginPath();
  pen.rect(left, top, right - left, bottom - top);
  pen.clip();
}

export function clipToPeriodicBox({ pen, view, frame }: Picture): void {
  if (frame.world.box?.periodic.includes(true)) clipTo(pen, view, frame.world.box);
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

// The box as it was opened, so that a wall which has moved in is seen as a piston in its cylinder.
function paintCylinder({ pen, view, frame: { guides }, inks }: Picture, box: Box, width: number): void {
  const [now, first] = [box, guides].map((bounds) => wallEnds(view, bounds, width / 2));
  pen.strokeStyle = inks.wall;
  pen.lineWidth = width;
  pen.globalAlpha = 0.2;
  now.forEach((ends, wall) => {
    const axis = wall >> 1;
    const hasMovedIn = wall % 2 ? box.max[axis] < guides.max[axis] : box.min[axis] > guides.min[axis];
    if (!hasMovedIn || box.periodic[axis]) return;
    for (const end of [...ends, times(plus(...ends), 0.5)]) {
      line(pen, end, end.with(axis, first[wall][0][axis]) as Vec);
    }
  });
  pen.globalAlpha = 1;
}

export function paintWalls(picture: Picture): void {
  const { pen, view, frame, inks, hoveredWall, miniature, dimmed } = picture;
  const { box } = frame.world;
  if (!box) return;
  const width = miniature ? 1.5 : WALL_WIDTH;
  const walls = wallEnds(view, box, width / 2);
  if (frame.time > 0) paintCylinder(picture, box, width);
  walls.forEach(([from, to], wall) => {
    const open = box.periodic[wall >> 1];
    const isLit = !miniature && (wall === hoveredWall || box.wallVelocity[wall] !== 0);
    pen.strokeStyle = isLit ? inks.accent : box.thermal[wall] ? inks.warm : inks.wall;
    pen.lineWidth = open ? width / 3 : width;
    pen.setLineDash(open ? [width, 1.5 * width] : []);
    line(pen, from, to);
    pen.setLineDash([]);
    if (open || miniature || dimmed || (wall !== 1 && !isLit)) return;
    // A grip shows that the wall can be dragged.
    const middle = plus(times(plus(from, to), 0.5), [[-3, 3, 0, 0][wall], [0, 0, 3, -3][wall]]);
    const half: Vec = wall < 2 ? [0, 16] : [16, 0];
    pen.lineWidth = 10;
    line(pen, plus(middle, half), plus(middle, times(half, -1)));
    pen.strokeStyle = inks.table;
    pen.lineWidth = 2;
    line(pen, plus(middle, times(half, 0.6)), plus(middle, times(half, -0.6)));
  });
  if (miniature || dimmed) return;
  pen.beginPath();
  pen.arc(...walls[1][1], 5.5, 0, 2 * Math.PI);
  pen.fillStyle = inks.table;
  pen.strokeStyle = inks.wall;
  pen.lineWidth = 2.5;
  pen.fill();
  pen.stroke();
}

// The shifts to the copies, one period away, that a periodic box may show.
export function imageShifts(box: Box | undefined): Vec[] {
  const along = (axis: number): number[] =>
    box?.periodic[axis] ? [0, box.min[axis] - box.max[axis], box.max[axis] - box.min[axis]] : [0];
  return along(0).flatMap((x) => along(1).map((y): Vec => [x, y]));
}

export function paintObstacles({ pen, view, frame, inks, miniature }: Picture): void {
  const [solid, thin] = [new Path2D(), new Path2D()];
  const shifts = imageShifts(frame.world.box);
  for (const obstacle of obstaclesOf(frame)) {
    for (const shift of obstacle.shape === "ring" ? shifts.slice(0, 1) : shifts) {
      if (obstacle.shape === "segment") {
        thin.moveTo(...toScreen(view, plus(obstacle.from, shift)));
        thin.lineTo(...toScreen(view, plus(obstacle.to, shift)));
      } else {
        const [x, y] = toScreen(view, plus(obstacle.center, shift));
        const [path, radius] = [obstacle.shape === "ring" ? thin : solid, obstacle.radius * view.scale];
        path.moveTo(x + radius, y);
        path.arc(x, y, radius, 0, 2 * Math.PI);
      }
    }
  }
  pen.fillStyle = pen.strokeStyle = inks.wall;
  pen.lineWidth = miniature ? 1 : 2.5;
  pen.fill(solid);
  pen.stroke(thin);
}
