// The readings of this moment.
import type { JSX } from "preact";
import { Section, TableHead } from "../controls/inputs";
import type { Frame } from "../engine/frame";
import type { GasPart, Readings } from "../engine/readings";
import { words } from "../text/language";
import { formatCount, formatNumber } from "../text/numbers";

function partName({ of, name, side = "left" }: GasPart): string {
  const say = words.value;
  if (of === "kind") return name;
  return of === "side" ? say.measure.sides[side](say.surface(name)) : say.measure.compartment(name);
}

function Parts({ parts }: { parts: GasPart[] }): JSX.Element {
  const say = words.value;
  return (
    <table class="balance" id="parts">
      <TableHead titles={["", say.measure.quantities.disks, say.measure.quantities.temperature]} />
      <tbody>
        {parts.map((part, row) => (
          <tr key={row}>
            <th scope="row">{partName(part)}</th>
            <td>{formatCount(part.disks)}</td>
            <td title={String(part.temperature)}>
              {part.temperature === undefined ? "–" : formatNumber(part.temperature)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Present({ frame, readings }: { frame: Frame; readings: Readings }): JSX.Element | null {
  const say = words.value;
  const rows = (
    [
      ["present-temperature", say.measure.quantities.temperature, readings.temperature],
      ["packing", say.packing, readings.packing],
      ["spin-energy", say.measure.inSpin, frame.world.hasSpin && frame.sums.inSpin],
      ["work", say.walls.work, readings.work],
      ["heat", say.walls.heat, readings.heat],
    ] as const
  ).filter(([, , value]) => value !== undefined);
  if (rows.length + readings.parts.length === 0) return null;
  return (
    <Section title={say.now}>
      <dl class="averages">
        {rows.map(([id, title, value = 0]) => (
          <div key={id}>
            <dt>{title}</dt>
            <dd id={id} title={String(value)}>
              {formatNumber(value)}
            </dd>
          </div>
        ))}
      </dl>
      {readings.parts.length > 0 && <Parts parts={readings.parts} />}
    </Section>
  );
}
