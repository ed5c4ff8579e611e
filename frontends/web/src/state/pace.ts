// Measures how fast the clock really goes, to say so when the engine cannot keep up.
import { signal } from "@preact/signals";

const WINDOW_MS = 700;

// In multiples of the scene's own rate; absent while the clock keeps its speed.
export const slowedTo = signal<number | undefined>(undefined);

let since: { clock: number; seconds: number } | undefined;

export function notePace(seconds: number, wantedSpeed: number): void {
  const clock = performance.now();
  since ??= { clock, seconds };
  if (clock - since.clock < WINDOW_MS) return;
  const reached = (1000 * (seconds - since.seconds)) / (clock - since.clock);
  slowedTo.value = reached >= 0 && reached < 0.75 * wantedSpeed ? reached : undefined;
  since = { clock, seconds };
}

export function forgetPace(): void {
  since = undefined;
  slowedTo.value = undefined;
}
