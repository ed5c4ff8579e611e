// The disks. A crowd of small ones is written pixel by pixel, which costs no more than the canvas's area.
import { CROWD, LARGEST_IN_RASTER, Raster } from "../../../js/src/drawing/raster";
import { css, ring } from "../../../js/src/drawing/shapes";
import { forEachVisible } from "../../../js/src/drawing/view";
import { toward } from "./palette";
import { FEW, shownRadius, type Picture } from "./picture";

const raster = new Raster();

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
  const { pen, view, frame } = picture;
  const isCrowd = frame.size > CROWD;
  if (isCrowd) raster.begin(pen.canvas.width, pen.canvas.height, frame.size);
  const shown = (radius: number): number => shownRadius(radius, view, frame);
  forEachVisible(view, frame.disks, frame.world.box, shown, (x, y, radius, index) => {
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
