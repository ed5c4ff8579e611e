import type { JSX } from "preact";
import { Section } from "../controls/inputs";
import type { Histogram } from "../engine/frame";
import { Heat } from "../panels/Heat";
import { readable } from "../state/store";
import { words } from "../text/language";
import { headed } from "../text/units";
import { Chart } from "./Chart";
import { Counts } from "./Counts";
import { TimeGraphs } from "./Graphs";
import { KeptPoints } from "./KeptPoints";
import { Averages, Surfaces } from "./Means";
import { MorePlots } from "./MorePlots";
import { Present } from "./Present";

function Speeds({ histogram: { top, bars, maxwell, beyond } }: { histogram: Histogram }): JSX.Element {
  const say = words.value;
  // As high as the usual curve needs, so that a hotter one is seen to be flatter.
  const highest = Math.max(4.2 / top, 1.1 * Math.max(...maxwell), ...bars);
  const width = top / bars.length;
  return (
    <Section title={say.speeds}>
      <Chart label={say.speeds} top={[top, highest]} names={[headed(say.speed, "velocity")]}>
        {(place, line) => (
          <>
            {bars.map((bar, i) => {
              const [[x, y], [right, base]] = [place(i * width, bar), place((i + 1) * width, 0)];
              return (
                <rect
                  key={i}
                  class="bar"
                  x={x + 0.6}
                  y={y}
                  width={right - x - 1.2}
                  height={base - y}
                  rx="1.5"
                />
              );
            })}
            <polyline
              class="theory"
              points={line(maxwell.map((y, i) => [(i * top) / (maxwell.length - 1), y]))}
            />
          </>
        )}
      </Chart>
      <p class="row hint legend">
        <i class="bar" />
        {say.disksNow}
        {maxwell.length > 0 && <i class="theory" />}
        {maxwell.length > 0 && say.maxwell}
      </p>
      {beyond > 0.005 && <p class="hint">{say.fasterStill(Math.round(100 * beyond))}</p>}
    </Section>
  );
}

export function MeasurePanel(): JSX.Element | null {
  const frame = readable.value;
  if (!frame?.histogram || !frame.readings || !frame.plots) return null;
  const { readings } = frame;
  // For a few disks the graphs matter most. They never change their height, so the buttons below stay put.
  const isFew = frame.size <= 8 && !readings.counts;
  return (
    <>
      {isFew && <TimeGraphs frame={frame} />}
      <Section title={words.value.temperature}>
        <Heat world={frame.world} />
      </Section>
      {readings.counts && <Counts frame={frame} counts={readings.counts} />}
      {!isFew && <TimeGraphs frame={frame} />}
      {frame.size > 8 && <Speeds histogram={frame.histogram} />}
      <Present frame={frame} readings={readings} />
      <Averages frame={frame} readings={readings} />
      <KeptPoints readings={readings} />
      <Surfaces frame={frame} means={readings.now} />
      <MorePlots plots={frame.plots} />
    </>
  );
}
