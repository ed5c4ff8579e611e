import type { ComponentChildren, JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Edit } from "../engine/protocol";
import { beginGesture } from "../state/editing";
import { complain } from "../state/notice";
import { held } from "../state/store";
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
}

export function filledTo(value: number, min: number, max: number): string {
  return `--filled: ${Math.min((100 * (value - min)) / (max - min), 100)}%`;
}

export function Slider({ label, value, text, range, onInput, onEnd }: SliderProps): JSX.Element {
  const [min, max, step] = range;
  const id = useId();
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <span aria-hidden>{text}</span>
      <input
        id={id}
        type="range"
        {...{ min, max, step, value }}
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
      onInput={onInput}
      onEnd={() => (gesture.current = undefined)}
    />
  );
}

interface NumberFieldProps {
  label: string;
  value: number;
  format?: (value: number) => string;
  allowsInfinity?: boolean;
  onCommit: (value: number) => void;
}

// The clock waits while a number is typed. Enter or leaving the field sends it; Escape drops it.
export function NumberField({
  label,
  value,
  format = formatNumber,
  allowsInfinity,
  onCommit,
}: NumberFieldProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const commit = (): void => {
    setTyped(undefined);
    if (typed === undefined) return;
    const number = parseNumber(typed);
    if (Number.isFinite(number) || (allowsInfinity && number === Infinity)) onCommit(number);
    else complain(words.value.notANumber(typed));
  };
  return (
    <input
      type="text"
      class="number"
      aria-label={label}
      title={String(value)}
      autocomplete="off"
      spellcheck={false}
      value={typed ?? format(value)}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onFocus={(event) => {
        held.value = true;
        event.currentTarget.select();
      }}
      onBlur={() => {
        commit();
        held.value = false;
      }}
      onKeyDown={({ key, isComposing }) => {
        if (key === "Enter" && !isComposing) commit();
        if (key === "Escape") setTyped(undefined);
      }}
    />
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

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}
