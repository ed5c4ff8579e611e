import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Edit } from "../engine/protocol";
import { hold } from "../state/clock";
import { beginGesture, travel } from "../state/editing";
import { isLocked } from "../state/lesson";
import { complain } from "../state/notice";
import type { Setting } from "../state/view";
import { words } from "../text/language";
import { formatNumber, parseNumber } from "../text/numbers";

export type Range = [min: number, max: number, step: number];

interface SliderProps {
  label: string;
  value: number;
  text: string;
  range: Range;
  onInput: (value: number) => void;
  onEnd?: () => void;
  disabled?: boolean;
}

export function filledTo(value: number, min: number, max: number): string {
  return `--filled: ${Math.min((100 * (value - min)) / (max - min), 100)}%`;
}

export function Slider({ label, value, text, range, onInput, onEnd, disabled }: SliderProps): JSX.Element {
  const [min, max, step] = range;
  const id = useId();
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <span aria-hidden>{text}</span>
      <input
        id={id}
        type="range"
        {...{ min, max, step, value, disabled }}
        aria-valuetext={text}
        style={filledTo(value, min, max)}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
        onChange={onEnd}
      />
    </div>
  );
}

// Shows the hand's value until the engine has caught up with it. One slide is one step of undo.
export function EditSlider(
  props: Omit<SliderProps, "onInput"> & { editFor: (value: number) => Edit },
): JSX.Element {
  const gesture = useRef<((change: Edit) => void) | undefined>(undefined);
  const [hand, setHand] = useState<number>();
  const settle = useRef(0);
  const onInput = (value: number): void => {
    setHand(value);
    clearTimeout(settle.current);
    settle.current = window.setTimeout(() => setHand(undefined), 400);
    (gesture.current ??= beginGesture())(props.editFor(value));
  };
  return (
    <Slider
      {...props}
      value={hand ?? props.value}
      disabled={isLocked(props.editFor(props.value))}
      onInput={onInput}
      onEnd={() => (gesture.current = undefined)}
    />
  );
}

const HISTORY_INPUTS: Partial<Record<string, "undo" | "redo">> = { historyUndo: "undo", historyRedo: "redo" };

export function travelFor({
  key,
  ctrlKey,
  metaKey,
  shiftKey,
  altKey,
}: KeyboardEvent): "undo" | "redo" | undefined {
  const letter = key.toLowerCase();
  if (altKey || !(ctrlKey || metaKey) || (letter !== "z" && letter !== "y")) return undefined;
  return letter === "z" && !shiftKey ? "undo" : "redo";
}

interface NumberFieldProps {
  label: string;
  value: number;
  format?: (value: number) => string;
  allowsInfinity?: boolean;
  disabled?: boolean;
  onCommit: (value: number) => void;
}

// The clock waits while a number is typed. Enter or leaving the field sends it, and Escape or Ctrl+Z drops it.
// With nothing typed, Ctrl+Z undoes the last edit: the browser's own undo would only bring back old text.
export function NumberField({
  label,
  value,
  format = formatNumber,
  allowsInfinity,
  disabled,
  onCommit,
}: NumberFieldProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const text = typed ?? format(value);
  // Whatever is typed next replaces the number, also after one that was refused.
  useLayoutEffect(() => {
    if (typed === undefined && document.activeElement === field.current) field.current?.select();
  }, [text, typed]);
  const isTyping = typed !== undefined;
  useLayoutEffect(() => (isTyping ? hold() : undefined), [isTyping]);
  const drop = (): void => setTyped(undefined);
  const undoOrRedo = (event: Event, way?: "undo" | "redo"): void => {
    if (!way) return;
    event.preventDefault();
    if (isTyping) drop();
    else void travel(way);
  };
  const commit = (): void => {
    if (typed === undefined) return;
    const number = parseNumber(typed);
    if (Number.isFinite(number) || (allowsInfinity && number === Infinity)) onCommit(number);
    else complain(words.value.notANumber(typed));
    drop();
  };
  return (
    <input
      type="text"
      ref={field}
      class={`number ${text.length > 6 ? "long" : ""}`}
      aria-label={label}
      title={String(value)}
      autocomplete="off"
      spellcheck={false}
      disabled={disabled}
      value={text}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onBeforeInput={(event) => undoOrRedo(event, HISTORY_INPUTS[event.inputType])}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={commit}
      onKeyDown={(event) => {
        // Safari ends a composition before it reports the key that did so, which then has the code 229.
        if (event.isComposing || event.keyCode === 229) return;
        if (event.key === "Enter") commit();
        if (event.key === "Escape") drop();
        undoOrRedo(event, travelFor(event));
      }}
    />
  );
}

// A number with its name before it.
export function Field(props: NumberFieldProps): JSX.Element {
  return (
    <label class="row">
      {props.label}
      <NumberField {...props} />
    </label>
  );
}

interface DropdownProps<Value extends string | number> {
  label: string;
  value?: Value;
  options: readonly (readonly [value: Value, text: string])[];
  onChange: (value: Value) => void;
}

export function Dropdown<Value extends string | number>({
  label,
  value,
  options,
  onChange,
}: DropdownProps<Value>): JSX.Element {
  const choose = (index: number): void => onChange(options[index][0]);
  return (
    <select
      aria-label={label}
      value={value ?? ""}
      onChange={(event) => choose(event.currentTarget.selectedIndex)}
    >
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

// The keys of a table of names, each with its name.
export const optionsOf = <Key extends string>(names: Record<Key, string>): [Key, string][] =>
  Object.entries(names) as [Key, string][];

// A menu among other fields. `shown` puts its name before it.
export function Choice<Value extends string>({
  shown,
  ...menu
}: DropdownProps<Value> & { shown?: boolean }): JSX.Element {
  return (
    <label class="row choice">
      {shown && menu.label}
      <Dropdown {...menu} />
    </label>
  );
}

interface SwitchProps {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export function Switch({ label, on, onChange }: SwitchProps): JSX.Element {
  return (
    <label class="row switch">
      <input
        type="checkbox"
        role="switch"
        checked={on}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{label}</span>
    </label>
  );
}

// For a choice that the page holds itself.
export const Toggle = ({ label, state }: { label: string; state: Setting<boolean> }): JSX.Element => (
  <Switch label={label} on={state.value} onChange={(on) => state.set(on)} />
);

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

// A table's head. An empty title is a column that needs none.
export function TableHead({ titles }: { titles: string[] }): JSX.Element {
  return (
    <thead>
      <tr>
        {titles.map((title, i) =>
          title ? (
            <th key={i} scope="col">
              {title}
            </th>
          ) : (
            <td key={i} />
          ),
        )}
      </tr>
    </thead>
  );
}
