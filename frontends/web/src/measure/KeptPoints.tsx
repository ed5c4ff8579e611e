// The points that the user has kept, as any one mean against another. At first that is pressure against area.
import { Pin, X } from "lucide-preact";
import type { JSX } from "preact";
import { Button, IconButton } from "../controls/buttons";
import { Choice, Section, TableHead } from "../controls/inputs";
import type { Vec } from "../engine/frame";
import { meanAt, pathsOf, type Estimate, type Means, type Readings } from "../engine/readings";
import { plus, times } from "../stage/geometry";
import { send } from "../state/connection";
import { USUAL_VIEW, viewing } from "../state/view";
import { words } from "../text/language";
import { formatEstimate, formatNumber } from "../text/numbers";
import { Chart, rangeOf, type Place } from "./Chart";
import { meanName } from "./names";

type Axes = [x: string, y: string];

// These can be chosen before anything has been measured.
const GAS_LAW = ["temperature", "pressure", "area"];

function PointTable({ kept, axes }: { kept: Means[]; axes: Axes }): JSX.Element {
  const say = words.value;
  const columns = [...new Set([...axes, ...GAS_LAW])].slice(0, 3);
  return (
    <table class="balance" id="kept-points" aria-label={say.keptPoints}>
      <TableHead titles={[...columns.map(meanName), ""]} />
      <tbody>
        {kept.map((means, index) => (
          <tr key={index}>
            {columns.map((path) => {
              const mean = meanAt(means, path);
              return <td key={path}>{mean ? formatEstimate(mean.value, mean.error) : "–"}</td>;
            })}
            <td>
              <IconButton
                once
                icon={X}
                label={say.deletePoint(index + 1)}
                onClick={() => void send({ do: "delete_point", index })}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Point({
  x,
  y,
  place,
  isKept,
}: {
  x: Estimate;
  y: Estimate;
  place: Place;
  isKept: boolean;
}): JSX.Element {
  const [across, up] = [x.error ?? 0, y.error ?? 0];
  const bar = (dx: number, dy: number): string =>
    `M${place(x.value - dx, y.value - dy).join()}L${place(x.value + dx, y.value + dy).join()}`;
  return (
    <g class={isKept ? "kept" : "now"}>
      <path d={bar(across, 0) + bar(0, up)} />
      <circle transform={`translate(${place(x.value, y.value).join()})`} r={isKept ? 3.5 : 5.5} />
    </g>
  );
}

// The pressure over one stretch of a run is noisy enough to hide the shape of an engine's loop. So each point is
// the mean of its neighbours, of whom a long path has more to spare.
function smoothed(path: Vec[]): Vec[] {
  const reach = Math.min(Math.floor(path.length / 40), 3);
  return path.map((_, i) => {
    const near = path.slice(Math.max(i - reach, 0), i + reach + 1);
    return times(near.reduce(plus), 1 / near.length);
  });
}

// Pressure against area also has the gas's path, and an ideal gas's isotherm.
function PointChart({
  readings: { now, kept, history, ideal },
  axes,
}: {
  readings: Readings;
  axes: Axes;
}): JSX.Element {
  const say = words.value;
  const isPressureVolume = axes.join() === USUAL_VIEW.axes.join();
  const points = [...kept, now].flatMap((means) => {
    const [x, y] = axes.map((path) => meanAt(means, path));
    return x && y ? [{ x, y, isKept: means !== now }] : [];
  });
  const path = isPressureVolume ? smoothed(history) : [];
  const all = [...points.map(({ x, y }): Vec => [x.value, y.value]), ...path];
  const [[left, right], [low, high]] = [0, 1].map((axis) => rangeOf(all.map((point) => point[axis])));
  const narrowest = Math.min(ideal / high, right);
  const isotherm = Array.from({ length: 33 }, (_, i) => narrowest * (right / narrowest) ** (i / 32));
  const names = axes.map(meanName) as Axes;
  const legend = [
    ["now", say.measure.presentMean],
    ["kept", say.keptPoints],
    ["theory history", say.onTheWay],
    ["theory", say.idealGas],
  ];
  return (
    <>
      <Chart
        label={say.measure.against(names[1], names[0])}
        bottom={[left, low]}
        top={[right, high]}
        names={names}
      >
        {(place, line) => (
          <>
            {isPressureVolume && ideal > 0 && (
              <polyline class="theory" points={line(isotherm.map((area) => [area, ideal / area]))} />
            )}
            <polyline class="history" points={line(path)} />
            {points.map((point, i) => (
              <Point key={i} place={place} {...point} />
            ))}
          </>
        )}
      </Chart>
      <p class="row hint legend">
        {legend.slice(0, isPressureVolume ? 4 : 2).map(([mark, name]) => (
          <span key={mark} class="row">
            <i class={mark} />
            {name}
          </span>
        ))}
      </p>
    </>
  );
}

export function KeptPoints({ readings }: { readings: Readings }): JSX.Element | null {
  const { now, kept, cycles } = readings;
  const say = words.value;
  const axes = viewing.axes.value;
  const measured = new Set([now, ...kept].flatMap(pathsOf));
  if (measured.size === 0) return null;
  const options = [...new Set([...GAS_LAW, ...measured, ...axes])].map(
    (path) => [path, meanName(path)] as const,
  );
  return (
    <Section title={say.measure.points}>
      <div class="actions even">
        <Button
          once
          icon={Pin}
          label={say.keepPoint}
          disabled={now.to === now.from}
          onClick={() => void send({ do: "keep_point" })}
        />
        <Button
          label={say.clearPoints}
          disabled={kept.length === 0}
          onClick={() => void send({ do: "clear_points" })}
        />
      </div>
      <div class="fields axes">
        {[1, 0].map((axis) => (
          <Choice
            key={axis}
            shown
            label={say.measure.axes[axis]}
            value={axes[axis]}
            options={options}
            onChange={(path) => viewing.axes.set(axes.with(axis, path) as Axes)}
          />
        ))}
      </div>
      {axes.every((path) => measured.has(path)) ? (
        <PointChart readings={readings} axes={axes} />
      ) : (
        <p class="hint">{now.to === now.from ? say.measure.nothingYet : say.measure.chooseAxes}</p>
      )}
      {cycles && (
        <dl class="averages">
          <div>
            <dt>{say.measure.workPerCycle(cycles.count)}</dt>
            <dd id="cycle-work" title={String(cycles.work)}>
              {formatNumber(cycles.work)}
            </dd>
          </div>
        </dl>
      )}
      {kept.length > 0 && <PointTable kept={kept} axes={axes} />}
    </Section>
  );
}
