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

// A request, or a function that makes one once the engine has all those before it.
type Asking = Request | (() => Promise<Request>);
let posted: Promise<unknown> = Promise.resolve();

// Requests reach the engine in the order of the user's actions, however long one takes to make.
export function ask(asking: Asking, file?: Uint8Array): Promise<string> {
  const request = posted.then(() => (typeof asking === "function" ? asking() : asking));
  const answer = request.then((made) => engine.ask(made, file));
  posted = request.catch(() => undefined);
  return answer;
}

// The engine's answer. If it refuses, there is none, and its message is shown.
export function send(asking: Asking, file?: Uint8Array, onError = complain): Promise<string | undefined> {
  return during(() => ask(asking, file).catch((error: unknown) => void onError(error)));
}
