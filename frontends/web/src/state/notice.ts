// One message at a time, over the stage.
import { signal } from "@preact/signals";
import { InputError } from "../../../js/src/errors";
import { type Message } from "../engine/message";

export interface Notice {
  kind: "error" | "remark" | "news";
  text: Message | string;
  action?: { label: string; run: () => void };
}

export const notice = signal<Notice | undefined>(undefined);
// By a dialog, which then shows the notice itself.
export const isCovered = signal(false);

export function tell(text: string, action?: Notice["action"]): void {
  const news: Notice = { kind: "news", text, action };
  notice.value = news;
  setTimeout(() => notice.value === news && (notice.value = undefined), 5000);
}

export const messageOf = (error: unknown): Message | string =>
  error instanceof InputError ? error.reason : error instanceof Error ? error.message : String(error);

// Stays until it is dismissed, or something else goes well.
export function complain(error: unknown): void {
  notice.value = { kind: "error", text: messageOf(error) };
}

export function forgive(): void {
  if (notice.value?.kind !== "news" || notice.value.action) notice.value = undefined;
}
