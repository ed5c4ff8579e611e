// Each disk's position, velocity, momentum or energy against time.
import type { JSX } from "preact";
import { Dropdown, Section } from "../controls/inputs";
import { diskAt, type Frame } from "../engine/frame";
import { GRAPHED, type Graphed } from "../engine/protocol";
import { ownColor } from "../stage/picture";
import { viewing } from "../state/view";
import { words } from "../text/language";
import { headed, type Dimension } from "../text/units";
import { Chart, rangeOf } from "./Chart";

const DASHES = ["none", "7 4", "2 3", "9 3 2 3"];

export function TimeGraphs({ frame }: { frame: Frame }): JSX.Element | null {
  if (!frame.graphs) return null;
  const { from, to, curves, total, isTooBusy } = frame.graphs;
  const say = words.value;
  const quantities: Record<Graphed, [string, Dimension]> = {
    x: [say.fields.x, "length"],
    y: [say.fields.y, "length"],
    vx: [say.fields.vx, "velocity"],
    vy: [say.fields.vy, "velocity"],
    px: [`${say.momentum} x`, "momentum"],
    py: [`${say.momentum} y`, "momentum"],
    energy: [say.kineticEnergy, "energy"],
  };
  const traces = [
    ...curves.map(({ index, points }) => ({ name: say.diskNumber(diskAt(frame, index).name), points })),
    { name: say.total, points: total },
  ];
  const [low, high] = rangeOf(traces.flatMap(({ points }) => points.map(([, value]) => value)));
  const name = headed(...quantities[viewing.graph.value]);
  // Disks of one colour are told apart by their dashes.
  const pen = (index: number): Record<string, string> => {
    const stroke = ownColor(frame, index);
    const alike = curves.filter((other) => other.index < index && ownColor(frame, other.index) === stroke);
    return { stroke, "stroke-dasharray": DASHES[alike.length % DASHES.length] };
  };
  return (
    <Section title={say.againstTime}>
      <Dropdown
        label={say.againstTime}
        value={viewing.graph.value}
        options={GRAPHED.map((key) => [key, quantities[key][0]])}
        onChange={(key) => viewing.graph.set(key)}
      />
      {viewing.comoving.value && <p class="hint">{say.comovingGraph}</p>}
      {isTooBusy ? (
        <p class="note">{say.tooBusyToGraph}</p>
      ) : (
        <Chart
          label={name}
          bottom={[from, low]}
          top={[to, high]}
          traces={traces}
          names={[headed(say.timeline, "time"), name]}
        >
          {(_, line) => (
            <>
              <polyline class="sum" points={line(total)} />
              {curves.map(({ index, points }) => (
                <polyline key={index} class="curve" {...pen(index)} points={line(points)} />
              ))}
            </>
          )}
        </Chart>
      )}
      <p class="row hint legend">
        {curves.map(({ index }) => (
          <span key={index} class="row">
            <svg width="22" height="4" aria-hidden="true">
              <line x2="22" y1="2" y2="2" stroke-width="2.5" {...pen(index)} />
            </svg>
            {say.diskNumber(diskAt(frame, index).name)}
          </span>
        ))}
        {total.length > 0 && (
          <span class="row">
            <i class="theory sum" />
            {say.total}
          </span>
        )}
      </p>
    </Section>
  );
}
