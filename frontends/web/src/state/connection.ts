// The page's engine, and the requests that it has yet to answer.
import { batch, signal } from "@preact/signals";
import { Engine } from "../engine/client";
import type { Request } from "../engine/protocol";
import { complain } from "./notice";
import { still } from "./store";

export const engine = new Engine();
export const pending = signal(0); // requests not yet answered, and links and files not yet read
export const finished = signal(0); // how many of those have ended; the frame on show may predate the last

// Until the work is done, the page shows that it is working, and does not count as still.
export async function during<Result>(work: () => Promise<Result>): Promise<Result> {
  batch(() => {
    pending.value++;
    still.value = false;
  });
  try {
    return await work();
  } finally {
    batch(() => {
      pending.value--;
      finished.value++;
    });
  }
}

// The engine's answer. If it refuses, there is none, and its message is shown.
export function send(request: Request, file?: Uint8Array, onError = complain): Promise<string | undefined> {
  return during(() => engine.ask(request, file).catch((error: unknown) => void onError(error)));
}
