// Axes from zero, with round ticks. The children draw through `place`.
import type { ComponentChildren, JSX } from "preact";
import type { Vec } from "../engine/frame";
import { roundStep } from "../stage/geometry";
import { formatNumber } from "../text/numbers";

const [WIDTH, HEIGHT] = [380, 180];
const [RIGHT, TOP, BOTTOM] = [WIDTH - 12, 10, HEIGHT - 36];

interface Props {
  label: string;
  top: Vec; // the ends of the axes
  names: [x: string, y?: string]; // an axis with no name has no numbers
  children: (place: (x: number, y: number) => Vec) => ComponentChildren;
}

function ticks(top: number): number[] {
  const step = roundStep(top / 5.5);
  return Array.from({ length: Math.floor(top / step) + 1 || 0 }, (_, i) => i * step);
}

export function Chart({ label, top, names, children }: Props): JSX.Element {
  const left = names[1] ? 58 : 10;
  const place = (x: number, y: number): Vec => [
    left + (x / top[0]) * (RIGHT - left),
    BOTTOM - (y / top[1]) * (BOTTOM - TOP),
  ];
  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      {names[1] &&
        ticks(top[1]).map((y) => (
          <g key={y} transform={`translate(${place(0, y).join()})`}>
            <line class="rule" x2={RIGHT - left} />
            <text x="-6" y="4" text-anchor="end">
              {formatNumber(y)}
            </text>
          </g>
        ))}
      {children(place)}
      <line class="base" x1={left} x2={RIGHT} y1={BOTTOM} y2={BOTTOM} />
      {ticks(top[0]).map((x) => (
        <g key={x} transform={`translate(${place(x, 0).join()})`}>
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
