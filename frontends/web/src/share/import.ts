// Opens a user's file, and asks for what it lacks.
import { signal } from "@preact/signals";
import type { Message } from "../engine/message";
import type { Reading } from "../engine/protocol";
import { complain, messageOf, notice } from "../state/notice";
import { open } from "../state/opening";
import { during } from "../state/connection";
import { worded, words } from "../text/language";
import { follow } from "./arrival";
import { fragmentIn } from "./page";

const MOST_BYTES = 500e6;

// The dialog's fields as typed, by the names of the engine's options.
export type Form = Partial<Record<keyof Reading, string>>;

export interface Import {
  name: string;
  bytes: Uint8Array;
  form: Form;
  refusal?: Message | string;
}

export const asking = signal<Import | undefined>(undefined);

function decoded({ name, bytes }: Import, encoding?: string): Uint8Array {
  try {
    return encoding
      ? new TextEncoder().encode(new TextDecoder(encoding, { fatal: true }).decode(bytes))
      : bytes;
  } catch {
    throw new Error(words.value.notInEncoding(name));
  }
}

export async function tryImport(file: Import, reading: Reading): Promise<void> {
  const onError = (error: unknown): void => {
    const refusal = messageOf(error);
    const answerable =
      typeof refusal !== "string" && refusal.options.some((name) => name in words.value.reading);
    if (asking.value || answerable) asking.value = { ...file, refusal };
    else complain(error);
  };
  const notes = await open(
    { name: file.name, reading, moment: {} },
    onError,
    decoded(file, reading.encoding),
  );
  if (notes) asking.value = undefined;
  if (!notes?.length) return;
  const run = (): void => void (asking.value = { ...file, refusal: undefined });
  notice.value = {
    kind: "remark",
    text: notes.map((note) => worded(note)).join("\n"),
    action: { label: words.value.readingOptions, run },
  };
}

async function readAndOpen(file: File): Promise<void> {
  try {
    if (file.size > MOST_BYTES) throw new Error(words.value.fileTooLarge(file.name));
    if (/^\s*<(!doctype )?html/i.test(await file.slice(0, 100).text())) {
      const fragment = fragmentIn(await file.text());
      if (!fragment) throw new Error(words.value.pageWithoutScene(file.name));
      await follow(fragment);
      return;
    }
    await tryImport({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), form: {} }, {});
  } catch (error) {
    complain(error);
  }
}

export const openFile = (file: File): Promise<void> => during(() => readAndOpen(file));
