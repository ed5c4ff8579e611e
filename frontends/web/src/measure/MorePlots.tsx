// Any plot that a report of `carom run` could draw for the scene. The library's descriptors say which.
import type { JSX } from "preact";
import { Dropdown, Section } from "../controls/inputs";
import type { Vec } from "../engine/frame";
import type { Plot, Plots } from "../engine/readings";
import { viewing } from "../state/view";
import { worded, words } from "../text/language";
import { Chart, rangeOf, Swatch } from "./Chart";
import { MeanRows } from "./Means";

const titleOf = (name: string): string => words.value.measure.plotWords(name.slice(name.indexOf("/") + 1));

function Curves({
  plot: { labels, isLogarithmic, curves },
  title,
}: {
  plot: Plot;
  title: string;
}): JSX.Element {
  const { plotWords } = words.value.measure;
  const traces = curves.map((curve) => ({
    ...curve,
    name: plotWords(curve.label),
    bars: curve.points,
    points: curve.points.map(([x, y]): Vec => [x, y]),
  }));
  // The measurements set the scale, and a theory may run off the chart.
  const measured = traces.flatMap(({ style, points }) => (style === "theory" ? [] : points));
  const [low, high] = rangeOf(
    measured.map(([, y]) => y),
    isLogarithmic[1],
  );
  const [left, right] = [Math.min, Math.max].map((extreme) =>
    measured.reduce((end, [x]) => extreme(end, x), measured[0][0]),
  );
  return (
    <>
      <Chart
        label={title}
        bottom={[left, low]}
        top={[right > left ? right : 2 * left || 1, high]}
        names={[plotWords(labels[0]), plotWords(labels[1])]}
        isLogarithmic={isLogarithmic}
        traces={traces.filter(({ style }) => style !== "specks")}
      >
        {(place, line) =>
          traces.map(({ style, color, points, bars }, index) => {
            if (style === "theory") return <polyline key={index} class="sum" points={line(points)} />;
            if (style === "specks")
              return (
                <path
                  key={index}
                  class="specks"
                  stroke={color}
                  d={points.map((each) => `M${place(...each).join()}h0`).join("")}
                />
              );
            const bar = ([x, y, error]: number[]): string =>
              error > 0 ? `M${place(x, Math.max(y - error, low)).join()}V${place(x, y + error)[1]}` : "";
            return (
              <g key={index} stroke={color}>
                <path class="errors" d={bars.map(bar).join("")} />
                <polyline class="curve" points={line(points)} />
              </g>
            );
          })
        }
      </Chart>
      <p class="row hint legend">
        {traces.map(({ name, style, color }, index) => (
          <span key={index} class="row">
            {style === "theory" ? <i class="theory sum" /> : <Swatch color={color} />}
            {name}
          </span>
        ))}
      </p>
    </>
  );
}

export function MorePlots({
  plots: { offered, plot, means, isBehind, refusal },
}: {
  plots: Plots;
}): JSX.Element {
  const say = words.value.measure;
  const chosen = offered.includes(viewing.plot.value) ? viewing.plot.value : "";
  const hasPoints = plot?.curves.some(({ style, points }) => style !== "theory" && points.length > 0);
  return (
    <Section title={say.morePlots}>
      <Dropdown
        label={say.morePlots}
        value={chosen}
        options={[["", say.choosePlot], ...offered.map((name) => [name, titleOf(name)] as const)]}
        onChange={(name) => viewing.plot.set(name)}
      />
      {refusal && <p class="note">{worded(refusal)}</p>}
      {plot && hasPoints && <Curves plot={plot} title={titleOf(chosen)} />}
      {means && <MeanRows means={means} />}
      {means && <p class="hint">{isBehind ? say.catchingUp : hasPoints ? say.plotHint : say.nothingYet}</p>}
    </Section>
  );
}
