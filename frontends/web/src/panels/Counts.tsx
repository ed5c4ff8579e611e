// How many disks each kind has, now and against time.
import type { JSX } from "preact";
import { Section } from "../controls/inputs";
import type { Measured } from "../engine/frame";
import { words } from "../text/language";
import { formatCount } from "../text/numbers";
import { headed } from "../text/units";
import { Chart } from "./Chart";

export function Counts({ frame, readings }: Measured): JSX.Element | null {
  const [counts, from] = [readings.counts, readings.now.from];
  if (!counts) return null;
  const say = words.value;
  const to = Math.max(frame.until ?? 0, frame.time);
  return (
    <Section title={say.disksByKind}>
      <Chart
        label={say.disksByKind}
        bottom={[from, 0]}
        top={[to > from ? to : from + frame.guides.rate, 1.05 * frame.size || 1]}
        names={[headed(say.timeline, "time"), say.gasDisks]}
      >
        {(place, line) =>
          counts.map(({ name, color, points }) => (
            <g key={name}>
              <polyline class="curve" stroke={color} points={line(points)} />
              <circle transform={`translate(${place(...points.at(-1)!).join()})`} r="3" fill={color} />
            </g>
          ))
        }
      </Chart>
      <dl class="averages" id="kind-counts">
        {counts.map(({ name, color, points }) => (
          <div key={name}>
            <dt>
              <svg width="16" height="10" aria-hidden="true">
                <circle cx="5" cy="5" r="5" fill={color} />
              </svg>
              {name}
            </dt>
            <dd>{formatCount(points.at(-1)![1])}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
