// The disks. A crowd of small ones is written pixel by pixel, which costs no more than the canvas's area.
import { DISK } from "../engine/frame";
import { imageShifts } from "./paint_world";
import { css, mix, type Rgb } from "./palette";
import { FEW, shownRadius, type Picture } from "./picture";
import { Raster } from "./raster";

const CROWD = 1500;
const LARGEST_IN_RASTER = 14; // pixels of radius

const raster = new Raster();

type Visit = (x: number, y: number, radius: number, index: number) => void;

function forEachVisible({ view, frame }: Picture, visit: Visit): void {
  const { disks, size, world } = frame;
  const { scale, width, height, center } = view;
  const [min, max] = [world.box?.min ?? [0, 0], world.box?.max ?? [0, 0]];
  const shifts = imageShifts(world.box);
  for (let index = 0, at = 0; index < size; index++, at += DISK.stride) {
    const [x, y] = [disks[at + DISK.x], disks[at + DISK.y]];
    const reach = disks[at + DISK.radius];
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

function paintShaded(pen: CanvasRenderingContext2D, x: number, y: number, radius: number, color: Rgb): void {
  const light = pen.createLinearGradient(x - radius / 2, y - radius, x + radius / 2, y + radius);
  light.addColorStop(0, css(mix(color, [255, 255, 255], 0.2)));
  light.addColorStop(1, css(mix(color, [0, 0, 0], 0.08)));
  pen.fillStyle = light;
  pen.fill();
  pen.beginPath();
  pen.arc(x, y, radius - 0.6, 0, 2 * Math.PI);
  pen.strokeStyle = css(mix(color, [0, 0, 0], 0.16));
  pen.lineWidth = 1.2;
  pen.stroke();
}

export function paintDisks(picture: Picture, density: number): void {
  const { pen, frame, colors } = picture;
  const styles = colors.map(css);
  const isCrowd = frame.size > CROWD;
  if (isCrowd) raster.begin(pen.canvas.width, pen.canvas.height, frame.size);
  forEachVisible(picture, (x, y, radius, index) => {
    const color = picture.colorOf(index);
    if (isCrowd && radius * density < LARGEST_IN_RASTER) {
      raster.disk(x * density, y * density, radius * density, colors[color]);
      return;
    }
    pen.beginPath();
    pen.arc(x, y, Math.max(radius, 0.5), 0, 2 * Math.PI);
    if (radius > (frame.size <= FEW ? 6 : 20)) {
      paintShaded(pen, x, y, radius, colors[color]);
    } else {
      pen.fillStyle = styles[color];
      pen.fill();
    }
  });
  if (isCrowd) raster.drawOn(pen, density);
}
