// One message at a time, over the stage.
import { signal } from "@preact/signals";

export interface Notice {
  kind: "error" | "news";
  text: string;
}

export const notice = signal<Notice | undefined>(undefined);

export function tell(text: string): void {
  const news: Notice = { kind: "news", text };
  notice.value = news;
  setTimeout(() => notice.value === news && (notice.value = undefined), 5000);
}

// Stays until it is dismissed, or something else goes well.
export function complain(error: unknown): void {
  notice.value = { kind: "error", text: error instanceof Error ? error.message : String(error) };
}

export function forgive(): void {
  if (notice.value?.kind === "error") notice.value = undefined;
}
