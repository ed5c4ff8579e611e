// The user's work has one owner, the engine's editor (src/editing/document.hpp), so that Undo, a reload and a
// link each take it whole. This is the page's copy of the parts that only the page understands, and the only
// way to change them.
import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";
import type { Opening, TextChanges, Texts } from "../engine/protocol";
import { send } from "./connection";
import type { Attachments, ViewChoices } from "./contents";

// A key whose value is undefined is removed.
export interface Amendment {
  attachments?: Partial<Attachments>;
  view?: Partial<ViewChoices>;
}

export function asTexts({ attachments = {}, view = {} }: Amendment): TextChanges {
  const encoded = (values: object): Record<string, string | null> =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value) ?? null]));
  return { attachments: encoded(attachments), view: encoded(view) };
}

function amended(texts: Texts, changes: TextChanges): Texts {
  const part = (name: keyof Texts): Record<string, string> =>
    Object.fromEntries(
      Object.entries({ ...texts[name], ...changes[name] }).flatMap(([key, text]) =>
        text ? [[key, text]] : [],
      ),
    );
  return { attachments: part("attachments"), view: part("view") };
}

// The engine answers in order. So what it has confirmed, with the changes that are still on their way, is
// what it will have, whatever the user does in the meantime.
const confirmed = signal<Texts>({ attachments: {}, view: {} });
const onTheirWay = signal<TextChanges[]>([]);
export const texts = computed(() => onTheirWay.value.reduce(amended, confirmed.value));

function valueOf<Value>(part: keyof Texts, name: string): ReadonlySignal<Value | undefined> {
  const text = computed(() => texts.value[part][name]);
  return computed(() => (text.value === undefined ? undefined : (JSON.parse(text.value) as Value)));
}

export const attachment = <Name extends keyof Attachments>(
  name: Name,
): ReadonlySignal<Attachments[Name] | undefined> => valueOf("attachments", name);
export const viewChoice = <Name extends keyof ViewChoices>(
  name: Name,
): ReadonlySignal<ViewChoices[Name] | undefined> => valueOf("view", name);

// It may be a step of undo, which later amendments with the same gesture join.
export function amend(amendment: Amendment, step?: { gesture: number; asks?: number }): void {
  const changes = asTexts(amendment);
  onTheirWay.value = [...onTheirWay.peek(), changes];
  void send({ do: "amend", ...step, ...changes }).then((reply) =>
    batch(() => {
      if (reply !== undefined) confirmed.value = amended(confirmed.value, changes);
      onTheirWay.value = onTheirWay.value.filter((each) => each !== changes);
    }),
  );
}

// For the requests that bring another document. Gives the reply, or nothing if it was refused.
export function replaceDocument<Reply extends Texts>(
  request: { do: "undo" | "redo" } | ({ do: "open" } & Opening),
  file?: Uint8Array,
  onError?: (error: unknown) => void,
): Promise<Reply | undefined> {
  return send(request, file, onError).then((text) => {
    if (text === undefined) return undefined;
    const reply = JSON.parse(text) as Reply;
    confirmed.value = { attachments: reply.attachments, view: reply.view };
    return reply;
  });
}
