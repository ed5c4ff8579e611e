import type { JSX } from "preact";
import { Section } from "../controls/inputs";
import type { Histogram } from "../engine/frame";
import { readable } from "../state/store";
import { words } from "../text/language";
import { Chart } from "./Chart";
import { Averages, PressureVolume } from "./Readings";

function Speeds({ histogram: { top, bars, maxwell } }: { histogram: Histogram }): JSX.Element {
  const say = words.value;
  const highest = Math.max(1.35 * Math.max(...maxwell), ...bars) || 1;
  const width = top / bars.length;
  return (
    <Section title={say.speeds}>
      <Chart label={say.speeds} top={[top, highest]} names={[say.speed]}>
        {(place) => (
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
              points={maxwell.map((y, i) => place((i * top) / (maxwell.length - 1), y)).join(" ")}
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
    </Section>
  );
}

export function MeasurePanel(): JSX.Element | null {
  const frame = readable.value;
  if (!frame?.histogram || !frame.readings) return null;
  return (
    <>
      <Speeds histogram={frame.histogram} />
      <Averages frame={frame} readings={frame.readings} />
      <PressureVolume readings={frame.readings} />
    </>
  );
}
