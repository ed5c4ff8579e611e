// Opens examples, links and files, and sets the view that suits each.
import { batch, effect, signal, untracked } from "@preact/signals";
import { diskAt, type Frame, type Moment } from "../engine/frame";
import type { Message } from "../engine/message";
import type { ColorBy, Reading } from "../engine/protocol";
import { forgive } from "./notice";
import { send } from "./session";
import * as store from "./store";

export type Source = { name: string; moment?: Moment } & (
  { example: true } | { bytes: Uint8Array; reading?: Reading }
);

// The colouring that shows what an example's line says.
const EXAMPLE_COLORS: Partial<Record<string, ColorBy>> = {
  maxwell: "speed",
  piston: "speed",
  clustering: "speed",
  melting: "order",
};

export const colorsFor = (example = ""): ColorBy => EXAMPLE_COLORS[example] ?? "own";
export const currentExample = signal<string | undefined>(undefined);

// A scene opened at a moment stays paused there. Gives the reader's notes, or nothing if it was refused.
export async function open(
  source: Source,
  onError?: (error: unknown) => void,
): Promise<Message[] | undefined> {
  const { name, moment } = source;
  const wasPlaying = store.playing.value;
  store.playing.value = false;
  const notes = await ("bytes" in source
    ? send({ do: "open", name, moment, reading: source.reading }, source.bytes, onError)
    : send({ do: "open", name, moment, example: true }, undefined, onError));
  const opened = notes !== undefined;
  batch(() => {
    store.playing.value = opened ? moment === undefined && !store.calm.matches : wasPlaying;
    if (!opened) return;
    forgive();
    currentExample.value = "example" in source ? name : undefined;
    store.colorBy.value = colorsFor(currentExample.value);
    store.speed.value = 1;
    if (moment?.contact) store.tab.value = "collision";
  });
  return opened ? (JSON.parse(notes) as Message[]) : undefined;
}

export function sceneSource(name: string, json: string, moment?: Moment): Source {
  return { name, moment, bytes: new TextEncoder().encode(json) };
}

function suitView(frame: Frame): void {
  const { size } = frame;
  const hasGiant = size > 1 && diskAt(frame, 0).radius > 4 * diskAt(frame, size - 1).radius;
  store.showArrows.value = size <= 5;
  store.showTrails.value = (size <= 40 || hasGiant) && !frame.sums.onALine && !store.calm.matches;
  store.selected.value = undefined;
  store.chosenContact.value = undefined;
  store.firstRow.value = 0;
}

export function startSuitingViews(): void {
  let serial: number | undefined;
  effect(() => {
    const frame = store.frame.value;
    if (!frame) return;
    if (!frame.sums.onALine) store.lineLock.value = false;
    if (frame.guides.serial !== serial) untracked(() => suitView(frame));
    serial = frame.guides.serial;
  });
}
