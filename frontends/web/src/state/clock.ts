// The clock is paused or playing. While it plays, a drag or a half-typed number may hold it for a moment.
//
//   paused ── play() ──▶ playing ── hold() ──▶ held ── its release ──▶ playing
//   playing or held ── pause(), stop() or a jump ──▶ paused
import { computed, signal } from "@preact/signals";
import type { Moment } from "../engine/frame";
import type { Request, StopAt } from "../engine/protocol";
import { send } from "./connection";
import { chosenContact } from "./store";
import { viewing } from "./view";

const mode = signal<"paused" | "playing">("paused");
const holds = signal(0);

export const playing = computed(() => mode.value === "playing");
export const running = computed(() => playing.value && holds.value === 0);
export const contactKind = computed<StopAt>(() => (viewing.nowalls.value ? "two_disks" : "any_contact"));

export function play(): void {
  chosenContact.value = undefined;
  mode.value = "playing";
}

// For when the engine has stopped by itself, or is about to be sent elsewhere.
export function stop(): void {
  mode.value = "paused";
}

export async function pause(): Promise<void> {
  if (!playing.value) return;
  stop();
  await send({ do: "halt" });
}

export function togglePlay(): void {
  if (playing.value) void pause();
  else play();
}

// Gives the function that releases the hold, which is to be called once.
export function hold(): () => void {
  holds.value++;
  return () => void holds.value--;
}

async function jump(request: Request): Promise<void> {
  stop();
  chosenContact.value = undefined;
  await send(request);
}

export const seek = (moment: Moment): Promise<void> => jump({ do: "seek", moment });
export const stepTo = (way: "next" | "previous", stopAt = contactKind.value): Promise<void> =>
  jump({ do: way, stopAt });
