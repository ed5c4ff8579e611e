// Small disks with smooth edges, written straight into pixels.
export const CROWD = 1500; // so many disks are quicker to draw this way
export const LARGEST_IN_RASTER = 14; // pixels of radius

export class Raster {
  private readonly canvas = document.createElement("canvas");
  private image = new ImageData(1, 1);
  private faintest = 0;

  begin(width: number, height: number, disks: number): void {
    // Specks are made a little stronger than they are, unless that would fill the picture.
    this.faintest = Math.min(0.1, (width * height) / disks / 20);
    if (this.image.width === width && this.image.height === height) {
      this.image.data.fill(0);
    } else {
      this.image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
  }

  // A pixel is covered by as much as its centre lies inside the rim, give or take half a pixel. A disk
  // smaller than a pixel is spread over one, and is that much fainter.
  disk(x: number, y: number, radius: number, color: number): void {
    const { data, width, height } = this.image;
    const rim = Math.max(radius, 0.5) + 0.5;
    const strength = 255 * Math.min(4 * radius * radius + this.faintest, 1);
    const firstColumn = Math.max(Math.ceil(x - rim - 0.5), 0);
    const lastColumn = Math.min(Math.floor(x + rim - 0.5), width - 1);
    const lastRow = Math.min(Math.floor(y + rim - 0.5), height - 1);
    for (let row = Math.max(Math.ceil(y - rim - 0.5), 0); row <= lastRow; row++) {
      const dy = row + 0.5 - y;
      for (let column = firstColumn; column <= lastColumn; column++) {
        const dx = column + 0.5 - x;
        const cover = Math.min(rim - Math.sqrt(dx * dx + dy * dy), 1) * strength;
        if (cover <= 0) continue;
        const at = 4 * (row * width + column);
        // Disks do not overlap, so their shares of a pixel add up. The larger share gives the colour.
        if (cover >= data[at + 3]) {
          data[at] = color >> 16;
          data[at + 1] = (color >> 8) & 255;
          data[at + 2] = color & 255;
        }
        data[at + 3] += cover;
      }
    }
  }

  drawOn(pen: CanvasRenderingContext2D, density: number): void {
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    pen.drawImage(this.canvas, 0, 0, this.canvas.width / density, this.canvas.height / density);
  }
}
