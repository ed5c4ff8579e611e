// Axes with round ticks. The children draw through `place`, or `line` for the points of a polyline. Under the
// pointer, the chart reads off its traces.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Vec } from "../engine/frame";
import { clamp, roundStep } from "../stage/geometry";
import { formatNumber, tidy } from "../text/numbers";

const [WIDTH, HEIGHT] = [380, 180];
const [RIGHT, TOP, BOTTOM] = [WIDTH - 12, 10, HEIGHT - 36];

export type Place = (x: number, y: number) => Vec;

// Its points are in order of x, and joined by straight lines.
export interface Trace {
  name: string;
  points: Vec[];
}

interface Props {
  label: string;
  top: Vec; // the ends of the axes
  bottom?: Vec;
  names: [x: string, y?: string]; // an axis with no name has no numbers
  isLogarithmic?: [x: boolean, y: boolean];
  traces?: Trace[];
  children: (place: Place, line: (points: Vec[]) => string) => ComponentChildren;
}

function multiplesBetween(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 || 0 }, (_, i) => (first + i) * step);
}

interface Axis {
  ticks: number[];
  shareOf(value: number): number;
  valueAt(share: number): number;
}

function axisOf(low: number, high: number, isLogarithmic: boolean): Axis {
  const [to, back] = isLogarithmic ? [Math.log10, (power: number) => 10 ** power] : [Number, Number];
  const span = to(high) - to(low);
  const ticks =
    isLogarithmic && span > 2
      ? multiplesBetween(to(low), to(high), Math.ceil(span / 6)).map(back)
      : multiplesBetween(low, high, roundStep((high - low) / 5.5));
  return {
    ticks,
    shareOf: (value) => (to(value) - to(low)) / span,
    valueAt: (share) => back(to(low) + share * span),
  };
}

function heightAt({ points }: Trace, x: number): number | undefined {
  const after = points.findIndex(([next]) => next >= x);
  if (after <= 0) return points[after]?.[0] === x ? points[after][1] : undefined;
  const [[x0, y0], [x1, y1]] = [points[after - 1], points[after]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

// The ends of an axis that holds these values, with some room.
export function rangeOf(values: number[], isLogarithmic = false): Vec {
  if (values.length === 0) return isLogarithmic ? [1, 10] : [0, 1];
  const [low, high] = [Math.min, Math.max].map((extreme) => values.reduce((a, b) => extreme(a, b)));
  if (isLogarithmic) return [low / 1.2, high * 1.2];
  const room = (Math.max(high, 0) - Math.min(low, 0) || 1) / 10;
  return [low < 0 ? low - room : 0, Math.max(high, 0) + room];
}

export function Chart(props: Props): JSX.Element {
  const { label, top, bottom = [0, 0], names, isLogarithmic = [false, false], traces = [], children } = props;
  const [pointed, setPointed] = useState<number>(); // a share of the width
  const left = names[1] ? 58 : 10;
  const [across, up] = [0, 1].map((axis) => axisOf(bottom[axis], top[axis], isLogarithmic[axis]));
  const place: Place = (x, y) => [
    left + across.shareOf(x) * (RIGHT - left),
    BOTTOM - up.shareOf(y) * (BOTTOM - TOP),
  ];
  const point = ({ currentTarget, clientX }: JSX.TargetedPointerEvent<SVGSVGElement>): void => {
    const { x, width } = currentTarget.getBoundingClientRect();
    setPointed(clamp((((clientX - x) * WIDTH) / width - left) / (RIGHT - left), 0, 1));
  };
  const x = across.valueAt(pointed ?? 0);
  const readings =
    pointed === undefined ? [] : traces.map((trace) => [trace.name, heightAt(trace, x)] as const);
  const isRead = readings.some(([, value]) => value !== undefined);
  return (
    <div class="charted">
      <svg
        class="chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={label}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={({ pointerType }) => pointerType !== "touch" && setPointed(undefined)}
      >
        {names[1] &&
          up.ticks.map((y) => (
            <g key={y} transform={`translate(${place(bottom[0], y).join()})`}>
              <line class={y === 0 ? "base" : "rule"} x2={RIGHT - left} />
              <text x="-6" y="4" text-anchor="end">
                {formatNumber(y)}
              </text>
            </g>
          ))}
        <svg x={left - 6} y={TOP - 6} width={RIGHT - left + 12} height={BOTTOM - TOP + 12}>
          <g transform={`translate(${6 - left} ${6 - TOP})`}>
            {children(place, (points) => points.map((each) => place(...each)).join(" "))}
          </g>
        </svg>
        <line class="base" x1={left} x2={RIGHT} y1={BOTTOM} y2={BOTTOM} />
        {across.ticks.map((tick) => (
          <g key={tick} transform={`translate(${place(tick, bottom[1]).join()})`}>
            <line class="base" y2="4" />
            <text y="16" text-anchor="middle">
              {formatNumber(tick)}
            </text>
          </g>
        ))}
        {isRead && <path class="base" d={`M${place(x, bottom[1]).join()}V${TOP}`} />}
        <text x={(left + RIGHT) / 2} y={HEIGHT - 3} text-anchor="middle">
          {names[0]}
        </text>
        <text transform={`translate(10 ${(TOP + BOTTOM) / 2}) rotate(-90)`} text-anchor="middle">
          {names[1]}
        </text>
      </svg>
      {isRead && (
        <dl class={`readout ${(pointed ?? 0) < 0.5 ? "right" : "left"}`}>
          {[[names[0], x] as const, ...readings].map(
            ([name, value], row) =>
              value !== undefined && (
                <div key={row}>
                  <dt>{name}</dt>
                  <dd>
                    {formatNumber(row > 0 && !isLogarithmic[1] ? tidy(value, top[1] - bottom[1]) : value)}
                  </dd>
                </div>
              ),
          )}
        </dl>
      )}
    </div>
  );
}

export function Swatch({ color }: { color: string }): JSX.Element {
  return (
    <svg width="16" height="10" aria-hidden="true">
      <circle cx="5" cy="5" r="5" fill={color} />
    </svg>
  );
}
