// Decides which scene the page opens with, and keeps the user's scene across a reload.
//
// The scene is kept in the browser's history entry: a reload finds it there, and a new link does not.
import { computed, effect } from "@preact/signals";
import type { Saved } from "../engine/protocol";
import { complain } from "../state/notice";
import { open, sceneSource, type Source } from "../state/opening";
import { engine } from "../state/session";
import { frame, still } from "../state/store";
import { readFragment } from "./link";
import { embeddedFragment } from "./page";

const SAVE_DELAY_MS = 200;
// Writing out more at every pause would be felt, so a larger scene is kept only when it is edited.
const MOST_DISKS_KEPT_AT_A_PAUSE = 5000;

let revisionOnArrival = 1;

async function keep(): Promise<void> {
  const saved = JSON.parse(await engine.ask({ do: "save" })) as Saved;
  try {
    history.replaceState({ carom: saved }, "", location.href.split("#")[0]);
  } catch {
    // A sandboxed frame has no history of its own.
  }
}

async function arrive(first: boolean): Promise<void> {
  const saved = (history.state as { carom?: Saved } | null)?.carom;
  if (saved && (await open(sceneSource("saved scene", saved.scene, saved.moment)))) {
    revisionOnArrival = -1;
    return;
  }
  let failure: unknown;
  const remember = (error: unknown): undefined => void (failure ??= error);
  let opened = false;
  for (const fragment of [
    location.hash.slice(1),
    first ? embeddedFragment : "",
    first ? "example=box" : "",
  ]) {
    const source: Source | undefined = opened ? undefined : await readFragment(fragment).catch(remember);
    if (source) revisionOnArrival = (frame.value?.revision ?? 0) + 1;
    if (source) opened = (await open(source, remember)) !== undefined;
  }
  if (failure !== undefined) complain(failure);
  if (!opened) revisionOnArrival = -1;
  if (!opened && frame.value) await keep();
}

export function startArrivals(): void {
  void arrive(true);
  addEventListener("hashchange", () => void arrive(false));

  const revision = computed(() => frame.value?.revision ?? 0);
  const pausedAt = computed(() =>
    still.value && (frame.value?.size ?? 0) <= MOST_DISKS_KEPT_AT_A_PAUSE ? frame.value?.time : undefined,
  );
  effect(() => {
    const state = { revision: revision.value, pausedAt: pausedAt.value };
    if (state.revision <= revisionOnArrival) return undefined;
    const timer = setTimeout(() => void keep(), SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  });
}
