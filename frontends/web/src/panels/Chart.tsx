// Axes with round ticks. The children draw through `place`, or `line` for the points of a polyline.
import type { ComponentChildren, JSX } from "preact";
import type { Vec } from "../engine/frame";
import { roundStep } from "../stage/geometry";
import { formatNumber } from "../text/numbers";

const [WIDTH, HEIGHT] = [380, 180];
const [RIGHT, TOP, BOTTOM] = [WIDTH - 12, 10, HEIGHT - 36];

type Place = (x: number, y: number) => Vec;

interface Props {
  label: string;
  top: Vec; // the ends of the axes
  bottom?: Vec;
  names: [x: string, y?: string]; // an axis with no name has no numbers
  children: (place: Place, line: (points: Vec[]) => string) => ComponentChildren;
}

function ticks(bottom: number, top: number): number[] {
  const step = roundStep((top - bottom) / 5.5);
  const first = Math.ceil(bottom / step);
  return Array.from({ length: Math.floor(top / step) - first + 1 || 0 }, (_, i) => (first + i) * step);
}

export function Chart({ label, top, bottom = [0, 0], names, children }: Props): JSX.Element {
  const left = names[1] ? 58 : 10;
  const place = (x: number, y: number): Vec => [
    left + ((x - bottom[0]) / (top[0] - bottom[0])) * (RIGHT - left),
    BOTTOM - ((y - bottom[1]) / (top[1] - bottom[1])) * (BOTTOM - TOP),
  ];
  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      {names[1] &&
        ticks(bottom[1], top[1]).map((y) => (
          <g key={y} transform={`translate(${place(bottom[0], y).join()})`}>
            <line class={y === 0 ? "base" : "rule"} x2={RIGHT - left} />
            <text x="-6" y="4" text-anchor="end">
              {formatNumber(y)}
            </text>
          </g>
        ))}
      {children(place, (points) => points.map((point) => place(...point)).join(" "))}
      <line class="base" x1={left} x2={RIGHT} y1={BOTTOM} y2={BOTTOM} />
      {ticks(bottom[0], top[0]).map((x) => (
        <g key={x} transform={`translate(${place(x, bottom[1]).join()})`}>
          <line class="base" y2="4" />
          <text y="16" text-anchor="middle">
            {formatNumber(x)}
          </text>
        </g>
      ))}
      <text x={(left + RIGHT) / 2} y={HEIGHT - 3} text-anchor="middle">
        {names[0]}
      </text>
      <text transform={`translate(10 ${(TOP + BOTTOM) / 2}) rotate(-90)`} text-anchor="middle">
        {names[1]}
      </text>
    </svg>
  );
}
