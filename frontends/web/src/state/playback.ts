// Moving through time.
import type { Moment } from "../engine/frame";
import type { Request, StopAt } from "../engine/protocol";
import { contactKind, send } from "./session";
import { chosenContact, playing, tab } from "./store";

export async function pause(): Promise<void> {
  if (!playing.value) return;
  playing.value = false;
  await send({ do: "halt" });
}

export function togglePlay(): void {
  chosenContact.value = undefined;
  if (playing.value) void pause();
  else playing.value = true;
}

function jump(request: Request): void {
  playing.value = false;
  chosenContact.value = undefined;
  void send(request);
}

export function seek(moment: Moment): void {
  jump({ do: "seek", moment });
}

export function step(way: "next" | "previous", stopAt: StopAt = contactKind.value): void {
  if (tab.value === "examples") tab.value = "collision";
  jump({ do: way, stopAt });
}

export function explainNext(): void {
  tab.value = "collision";
  step("next", "two_disks");
}
