// A table of the disks, a page at a time. A vector's x stands above its y.
import { computed } from "@preact/signals";
import { ChevronLeft, ChevronRight, Flag, Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button, IconButton } from "../controls/buttons";
import { EditSlider, NumberField, Section } from "../controls/inputs";
import { diskNamed, type Frame, type Mass, type Row, type Vec } from "../engine/frame";
import type { DiskFields } from "../engine/protocol";
import { view } from "../stage/camera";
import { sizeOf } from "../stage/geometry";
import { ownColor } from "../stage/picture";
import { addDisk, edit, removeDisk } from "../state/editing";
import { isLocked, locks } from "../state/lesson";
import { firstRow, readable, ROWS_IN_A_PAGE, selected } from "../state/store";
import { lineLock, viewing } from "../state/view";
import { words } from "../text/language";
import { formatCount, formatNumber, formatShort, tidy, tidyVector } from "../text/numbers";
import { unitOf, withUnit } from "../text/units";

const MOST_WITH_SLIDERS = 5;

// Atoms in SI units need wider columns than the panel has, and it scrolls sideways.
const isWide = computed(() => {
  const guides = readable.value?.guides;
  const sizes = guides ? [sizeOf(guides) / 40, guides.speed, guides.mass] : [];
  return sizes.some((size) => size < 0.1 || size > 1e4);
});
const format = (value: number): string => (isWide.value ? formatNumber(value) : formatShort(value));

function Stacked({ value, scale }: { value?: Vec; scale?: number }): JSX.Element {
  const parts = value ? tidyVector(value, scale).slice(0, lineLock.value ? 1 : 2) : [];
  return <td>{value ? parts.map((part, axis) => <div key={axis}>{format(part)}</div>) : "–"}</td>;
}

function DiskRow({ row, frame }: { row: Row; frame: Frame }): JSX.Element {
  const say = words.value;
  const field = (key: keyof DiskFields, value: number): JSX.Element => (
    <NumberField
      label={say.fieldOfDisk(say.fields[key], row.name)}
      value={value}
      format={format}
      allowsInfinity={key === "mass"}
      disabled={
        isLocked({ edit: "set_disk", disk: row.name, [key]: 0 }) ||
        (viewing.comoving.value && key.startsWith("v"))
      }
      onCommit={(typed) =>
        void edit({ edit: "set_disk", disk: row.name, [key]: typed === Infinity ? "infinite" : typed })
      }
    />
  );
  const velocity = tidyVector(row.velocity, frame.guides.speed);
  return (
    <tr class={row.name === selected.value ? "selected" : ""} onFocusIn={() => (selected.value = row.name)}>
      <th scope="row">
        <i style={{ background: ownColor(frame, row.index) }} />
        {row.name}
      </th>
      <td>{field("mass", row.mass === "infinite" ? Infinity : row.mass)}</td>
      <td>{field("radius", row.radius)}</td>
      <td>
        {field("x", row.position[0])}
        {!lineLock.value && field("y", row.position[1])}
      </td>
      <td>
        {field("vx", velocity[0])}
        {!lineLock.value && field("vy", velocity[1])}
        {frame.world.hasSpin && field("spin", row.spin)}
      </td>
      <Stacked value={row.momentum} scale={frame.sums.momentumScale} />
      <td>{row.energy === undefined ? "–" : format(tidy(row.energy, frame.sums.kinetic))}</td>
      <td>
        <IconButton
          once
          disabled={locks.value.includes("disks")}
          icon={X}
          label={say.deleteDisk(row.name)}
          onClick={() => removeDisk(row.name)}
        />
      </td>
    </tr>
  );
}

function Pager({ size }: { size: number }): JSX.Element | null {
  const [say, first] = [words.value, firstRow.value];
  if (size <= ROWS_IN_A_PAGE) return null;
  const last = Math.min(first + ROWS_IN_A_PAGE, size);
  return (
    <div class="row pager">
      <IconButton
        icon={ChevronLeft}
        label={say.previousPage}
        disabled={first === 0}
        onClick={() => (firstRow.value -= ROWS_IN_A_PAGE)}
      />
      {formatCount(first + 1)}–{formatCount(last)} / {formatCount(size)}
      <IconButton
        icon={ChevronRight}
        label={say.nextPage}
        disabled={last === size}
        onClick={() => (firstRow.value = last)}
      />
    </div>
  );
}

// Turns to the selected disk's page, and back from a page that deleting has emptied.
function usePage(frame: Frame | undefined): void {
  const [size, name] = [frame?.size ?? 0, selected.value];
  useEffect(() => {
    const isShown = !frame || frame.rows?.some((row) => row.name === name);
    const index = isShown ? undefined : diskNamed(frame, name)?.index;
    const row = Math.max(Math.min(index ?? firstRow.value, size - 1), 0);
    firstRow.value = row - (row % ROWS_IN_A_PAGE);
  }, [size, name]);
}

// Each slider goes from about a tenth of the scene's mean mass to ten times it, by round values.
function massSteps(mean: number): number[] {
  const digits = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9];
  const decade = Math.floor(Math.log10(mean));
  return [-1, 0, 1]
    .flatMap((power) => digits.map((digit) => Number(`${digit}e${decade + power}`)))
    .filter((mass) => mass >= 0.099 * mean && mass <= 10.01 * mean);
}

function Masses({ frame: { rows = [], guides } }: { frame: Frame }): JSX.Element {
  const say = words.value;
  const steps = massSteps(guides.mass);
  const placeOf = (mass: Mass): number =>
    Math.max(
      steps.findLastIndex((step) => mass === "infinite" || step <= mass),
      0,
    );
  return (
    <Section title={say.fields.mass}>
      {rows.map(({ name, mass }) => (
        <EditSlider
          key={name}
          label={say.diskNumber(name)}
          value={placeOf(mass)}
          text={withUnit(formatNumber(mass), "mass")}
          range={[0, steps.length - 1, 1]}
          editFor={(place) => ({ edit: "set_disk", disk: name, mass: steps[place] })}
        />
      ))}
      <p class="hint">{say.disksHint}</p>
    </Section>
  );
}

export function DisksPanel(): JSX.Element | null {
  const [frame, say] = [readable.value, words.value];
  usePage(frame);
  if (!frame) return null;
  const { sums } = frame;
  const axes = lineLock.value ? "x" : "x, y";
  const columns = [
    [say.fields.mass, "mass", false],
    [say.fields.radius, "length", false],
    [say.position, "length", true],
    [say.velocity, "velocity", true],
    [say.momentum, "momentum", true],
    [say.energy, "energy", false],
  ] as const;
  return (
    <div class="disks">
      <div class="actions">
        <Button
          disabled={locks.value.includes("disks")}
          icon={Plus}
          label={say.addDisk}
          onClick={() => addDisk(view.value.center)}
        />
        {frame.time > 0 && (
          <Button icon={Flag} label={say.startHere} onClick={() => void edit({ edit: "start_here" })} />
        )}
        <Pager size={frame.size} />
      </div>
      {viewing.comoving.value && <p class="note">{say.comovingTable}</p>}
      <table class={isWide.value ? "wide" : ""} id="disk-table" aria-label={say.tabs.disks}>
        <thead>
          <tr>
            <td />
            {columns.map(([title, dimension, isVector]) => (
              <th key={title} scope="col">
                {title}
                {isVector && (
                  <small>
                    {axes}
                    {dimension === "velocity" && frame.world.hasSpin && ", ω"}
                  </small>
                )}
                <small>{unitOf(dimension)}</small>
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {frame.rows?.map((row) => (
            <DiskRow key={row.name} row={row} frame={frame} />
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{say.total}</th>
            <td>{format(sums.mass)}</td>
            <td colSpan={3} />
            <Stacked value={sums.momentum} scale={sums.momentumScale} />
            <td>{format(sums.kinetic)}</td>
            <td />
          </tr>
        </tfoot>
      </table>
      {frame.size > 0 && frame.size <= MOST_WITH_SLIDERS && <Masses frame={frame} />}
    </div>
  );
}
