// Measured means with their errors, and the graph of pressure against volume.
import { Download, Pin, TimerReset, X } from "lucide-preact";
import type { JSX } from "preact";
import { Button, IconButton } from "../controls/buttons";
import { Section, TableHead } from "../controls/inputs";
import type { Means, Measured, Readings, Vec } from "../engine/frame";
import { saveReadings } from "../share/files";
import { complain } from "../state/notice";
import { send } from "../state/session";
import { worded, words } from "../text/language";
import { formatEstimate, formatNumber } from "../text/numbers";
import { Chart } from "./Chart";
import { Heat } from "./WorldPanel";

const QUANTITIES = [
  "temperature",
  "pressure",
  "area",
  "compressibility",
  "collision_rate",
  "mean_free_path",
] as const;

export function Present({ frame: { world }, readings }: Measured): JSX.Element {
  const say = words.value;
  const walls = [...new Set(world.box?.thermal.filter(Boolean))];
  const rows = [
    ["present-temperature", say.quantities.temperature, [readings.temperature]],
    ["packing", say.packing, [readings.packing]],
    ["wall-temperature", say.wallTemperature, walls],
    ["work", say.walls.work, [readings.work]],
    ["heat", say.walls.heat, [readings.heat]],
  ] as const;
  return (
    <Section title={say.now}>
      <dl class="averages">
        {rows.map(
          ([id, title, values]) =>
            values[0] !== undefined && (
              <div key={id}>
                <dt>{title}</dt>
                <dd id={id} title={String(values[0])}>
                  {values.map((value = 0) => formatNumber(value)).join(", ")}
                </dd>
              </div>
            ),
        )}
      </dl>
      <Heat world={world} />
    </Section>
  );
}

export function Averages({ frame, readings: { now, notes } }: Measured): JSX.Element {
  const say = words.value;
  return (
    <Section title={say.averages(formatNumber(now.from))}>
      <dl class="averages">
        {QUANTITIES.map((name) => {
          const estimate = now[name];
          return (
            estimate && (
              <div key={name}>
                <dt>{say.quantities[name]}</dt>
                <dd id={name} title={String(estimate.value)}>
                  {formatEstimate(estimate.value, estimate.error)}
                </dd>
                <dd class="status">{name !== "area" && say.statuses[estimate.status]}</dd>
              </div>
            )
          );
        })}
      </dl>
      <p class="hint">{[...notes.map((note) => worded(note)), say.averagesHint].join(" ")}</p>
      <div class="actions even">
        <Button
          icon={TimerReset}
          label={say.measureAfresh}
          disabled={frame.collisions === 0}
          onClick={() => void send({ do: "measure_afresh" })}
        />
        <Button
          icon={Download}
          label={say.saveReadings}
          onClick={() => void saveReadings().catch(complain)}
        />
      </div>
    </Section>
  );
}

const pointOf = ({ area, pressure }: Means): [...Vec, error: number][] =>
  area && pressure ? [[area.value, pressure.value, pressure.error ?? 0]] : [];

function KeptPoints({ kept }: { kept: Means[] }): JSX.Element {
  const say = words.value;
  const columns = ["area", "pressure", "temperature"] as const;
  return (
    <table class="balance" id="kept-points" aria-label={say.keptPoints}>
      <TableHead titles={[...columns.map((name) => say.quantities[name]), ""]} />
      <tbody>
        {kept.map((means, index) => (
          <tr key={index}>
            {columns.map((name) => (
              <td key={name}>{means[name] && formatEstimate(means[name].value, means[name].error)}</td>
            ))}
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

export function PressureVolume({ readings }: { readings: Readings }): JSX.Element | null {
  const { now, kept, history, ideal } = readings;
  const say = words.value;
  const points = [...kept, now].flatMap(pointOf);
  if (points.length === 0) return null;
  const [widest, highest] = [0, 1].map((axis) =>
    Math.max(...[...points, ...history].map((point) => point[axis])),
  );
  const top: Vec = [1.15 * widest, 1.25 * (highest || ideal / widest) || 1];
  const narrowest = Math.min(ideal / top[1], top[0]) || top[0];
  const isotherm = Array.from({ length: 33 }, (_, i) => narrowest * (top[0] / narrowest) ** (i / 32));
  return (
    <Section title={say.pressureVolume}>
      <Chart label={say.pressureVolume} top={top} names={[say.quantities.area, say.quantities.pressure]}>
        {(place, line) => (
          <>
            <polyline
              class="theory"
              points={line(isotherm.map((area) => [area, Math.min(ideal / area, top[1])]))}
            />
            <path class="history" d={history.map((point) => `M${place(...point).join()}h0`).join("")} />
            {points.map(([area, pressure, error], i) => {
              const [x, y] = place(area, pressure);
              return (
                <g key={i} class={i < kept.length ? "kept" : "now"}>
                  <line
                    x1={x}
                    x2={x}
                    y1={place(area, pressure - error)[1]}
                    y2={place(area, pressure + error)[1]}
                  />
                  <circle cx={x} cy={y} r={i < kept.length ? 3.5 : 5.5} />
                </g>
              );
            })}
          </>
        )}
      </Chart>
      <p class="row hint legend">
        <i class="history" />
        {say.onTheWay}
        <i class="kept" />
        {say.keptPoints}
        <i class="theory" />
        {say.idealGas}
      </p>
      <div class="actions even">
        <Button
          icon={Pin}
          label={say.keepPoint}
          disabled={pointOf(now).length === 0}
          onClick={() => void send({ do: "keep_point" })}
        />
        <Button
          label={say.clearPoints}
          disabled={kept.length === 0}
          onClick={() => void send({ do: "clear_points" })}
        />
      </div>
      {kept.length > 0 && <KeptPoints kept={kept} />}
    </Section>
  );
}
