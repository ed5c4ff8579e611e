// The disks. A crowd of small ones is written pixel by pixel, which costs no more than the canvas's area.
import type { Box, Vec } from "../engine/frame";
import { ring } from "./paint_world";
import { css, toward } from "./palette";
import { FEW, shownRadius, type Picture } from "./picture";
import { Raster } from "./raster";

const CROWD = 1500;
const LARGEST_IN_RASTER = 14; // pixels of radius

const raster = new Raster();

type Visit = (x: number, y: number, radius: number, index: number) => void;

// The shifts to the copies, one period away, that a periodic box may show.
function imageShifts(box: Box | undefined): Vec[] {
  const along = (axis: number): number[] =>
    box?.periodic[axis] ? [0, box.min[axis] - box.max[axis], box.max[axis] - box.min[axis]] : [0];
  return along(0).flatMap((x) => along(1).map((y): Vec => [x, y]));
}

function forEachVisible({ view, frame }: Picture, visit: Visit): void {
  const { disks, size, world } = frame;
  const { scale, width, height, center } = view;
  const [min, max] = [world.box?.min ?? [0, 0], world.box?.max ?? [0, 0]];
  const shifts = imageShifts(world.box);
  for (let index = 0; index < size; index++) {
    const [x, y] = [disks.x[index], disks.y[index]];
    const reach = disks.radius[index];
    const radius = shownRadius(reach, view, frame);
    const isOnEdge = x - reach < min[0] || x + reach > max[0] || y - reach < min[1] || y + reach > max[1];
    for (let image = 0; image < (isOnEdge ? shifts.length : 1); image++) {
      const right = width / 2 + (x + shifts[image][0] - center[0]) * scale;
      const down = height / 2 - (y + shifts[image][1] - center[1]) * scale;
      const isSeen = right > -radius && right < width + radius && down > -radius && down < height + radius;
      if (isSeen) visit(right, down, radius, index);
    }
  }
}

function paintShaded({ pen }: Picture, x: number, y: number, radius: number, color: number): void {
  const light = pen.createLinearGradient(x - radius / 2, y - radius, x + radius / 2, y + radius);
  light.addColorStop(0, css(toward(255, 0.2, color)));
  light.addColorStop(1, css(toward(0, 0.08, color)));
  pen.fillStyle = light;
  pen.fill();
  pen.strokeStyle = css(toward(0, 0.16, color));
  pen.lineWidth = 1.2;
  ring(pen, [x, y], radius - 0.6);
}

export function paintDisks(picture: Picture, density: number): void {
  const { pen, frame } = picture;
  const isCrowd = frame.size > CROWD;
  if (isCrowd) raster.begin(pen.canvas.width, pen.canvas.height, frame.size);
  forEachVisible(picture, (x, y, radius, index) => {
    const color = picture.colorOf(index);
    if (isCrowd && radius * density < LARGEST_IN_RASTER) {
      raster.disk(x * density, y * density, radius * density, color);
      return;
    }
    pen.beginPath();
    pen.arc(x, y, Math.max(radius, 0.5), 0, 2 * Math.PI);
    if (radius > (frame.size <= FEW ? 6 : 20)) {
      paintShaded(picture, x, y, radius, color);
    } else {
      pen.fillStyle = css(color);
      pen.fill();
    }
  });
  if (isCrowd) raster.drawOn(pen, density);
}
