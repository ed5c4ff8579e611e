// How many disks each kind has, now and against time.
import type { JSX } from "preact";
import { Section } from "../controls/inputs";
import type { Frame, Vec } from "../engine/frame";
import type { Count } from "../engine/readings";
import { words } from "../text/language";
import { formatCount } from "../text/numbers";
import { headed } from "../text/units";
import { Chart, rangeOf, Swatch } from "./Chart";

const asSteps = (points: Vec[]): Vec[] =>
  points.flatMap(([time, count], i): Vec[] => [
    [time, points[Math.max(i - 1, 0)][1]],
    [time, count],
  ]);

export function Counts({ frame, counts }: { frame: Frame; counts: Count[] }): JSX.Element {
  const say = words.value;
  const traces = counts.map((count) => ({
    ...count,
    name: count.name || say.gasDisks,
    points: asSteps(count.points),
  }));
  const title = counts[0].name ? say.disksByKind : say.gasDisks;
  const [, highest] = rangeOf(counts.flatMap(({ points }) => points.map(([, count]) => count)));
  return (
    <Section title={title}>
      <Chart
        label={title}
        top={[Math.max(frame.until ?? 0, frame.time) || frame.guides.rate, highest]}
        names={[headed(say.timeline, "time"), say.gasDisks]}
        traces={traces}
      >
        {(place, line) =>
          traces.map(({ name, color, points }) => (
            <g key={name}>
              <polyline class="curve" stroke={color} points={line(points)} />
              <circle transform={`translate(${place(...points.at(-1)!).join()})`} r="3" fill={color} />
            </g>
          ))
        }
      </Chart>
      <dl class="averages" id="kind-counts">
        {traces.map(({ name, color, points }) => (
          <div key={name}>
            <dt>
              <Swatch color={color} />
              {name}
            </dt>
            <dd>{formatCount(points.at(-1)![1])}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
