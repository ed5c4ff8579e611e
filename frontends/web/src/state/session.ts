// The page's engine: sends it requests, and keeps asking for frames while anything changes.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { Engine } from "../engine/client";
import type { Frame } from "../engine/frame";
import type { Play, Request, StopAt, Wishes } from "../engine/protocol";
import { shot } from "../cue/aim";
import { FEW } from "../stage/picture";
import { words } from "../text/language";
import { complain, tell } from "./notice";
import { forgetPace, notePace } from "./pace";
import * as store from "./store";

const LONGEST_STEP_S = 0.25;
const READABLE_MS = 120;

export const engine = new Engine();
export const pending = signal(0); // requests not yet answered, and links and files not yet read
export const contactKind = computed<StopAt>(() => (store.skipWalls.value ? "two_disks" : "any_contact"));

const running = computed(() => store.playing.value && !store.held.value);
const wishes = computed<Wishes>(() => ({
  colorBy: store.colorBy.value,
  trails: store.showTrails.value && !store.comoving.value && store.speed.value < store.FLAT_OUT,
  measure: store.tab.value === "measure",
  rules: store.tab.value === "world" || store.tool.value !== "select",
  still: !running.value,
  aim: running.value ? undefined : shot.value,
  comoving: store.comoving.value,
  graph: store.graphed.value,
  selected: store.selected.value,
  explained: store.chosenContact.value,
  momenta: store.showMomenta.value ? FEW : undefined,
  rows: store.tab.value === "disks" ? [store.firstRow.value, store.ROWS_IN_A_PAGE] : undefined,
}));

let opened = false;
let outdated = false;
let fetching = false;
let lastTick: number | undefined;
let lastReadable = 0;

// Until the work is done, the page shows that it is working, and does not count as still.
export async function during<Result>(work: () => Promise<Result>): Promise<Result> {
  batch(() => {
    pending.value++;
    store.still.value = false;
  });
  try {
    return await work();
  } finally {
    pending.value--;
    refresh();
  }
}

// The engine's answer. If it refuses, there is none, and its message is shown.
export function send(request: Request, file?: Uint8Array, onError = complain): Promise<string | undefined> {
  return during(async () => {
    try {
      const answer = await engine.ask(request, file);
      opened ||= request.do === "open";
      return answer;
    } catch (error) {
      onError(error);
      return undefined;
    }
  });
}

// In the open plane the clock pauses at the scene's stop, before the disks are gone from view.
async function nextPlay(): Promise<Play | undefined> {
  const now = await new Promise(requestAnimationFrame);
  if (!running.value) return undefined;
  const seconds = Math.min((now - (lastTick ?? now - 16)) / 1000, LONGEST_STEP_S) * store.speed.value;
  lastTick = now;
  const { until = 0, time = 0, world } = store.frame.value ?? {};
  const notBeyond = (!world?.box || store.pausesAtEnd.value) && time < until ? until : undefined;
  return { seconds, notBeyond, stopAt: store.stopAtContact.value ? contactKind.value : "nothing" };
}

function show(frame: Frame, play?: Play): void {
  const atContact = play !== undefined && play.stopAt !== "nothing" && frame.instant > 0;
  if (atContact && store.tab.value === "examples") store.tab.value = "collision";
  if (atContact || (play && (frame.trouble ?? frame.isAtRest)) || frame.time === play?.notBeyond)
    store.playing.value = false;
  if (frame.isAtQuestion && (play || !store.frame.value?.isAtQuestion)) {
    store.playing.value = false;
    tell(words.value.predictFirst);
  }
  if (frame.foundNothing) tell(words.value.noMoreCollisions);
  if (running.value) notePace(frame.time / frame.guides.rate, store.speed.value);
  const now = performance.now();
  const isNews = frame.revision !== store.frame.value?.revision;
  if (!running.value || isNews || now - lastReadable > READABLE_MS) {
    store.readable.value = frame;
    lastReadable = now;
  }
  store.frame.value = frame;
}

async function fetchFrames(): Promise<void> {
  fetching = true;
  try {
    while (outdated || running.value || store.frame.value?.busy) {
      const play = running.value ? await nextPlay() : undefined;
      outdated = false;
      const frame = await engine.frame(wishes.value, play);
      batch(() => show(frame, play));
    }
  } catch (error) {
    store.playing.value = false;
    complain(error);
  }
  fetching = false;
  store.still.value = pending.value === 0;
}

function refresh(): void {
  outdated = true;
  store.still.value = false;
  if (!fetching && opened) void fetchFrames();
}

export function startSession(): void {
  wishes.subscribe(() => untracked(refresh));
  store.speed.subscribe(forgetPace);
  effect(() => {
    if (running.value) return;
    lastTick = undefined;
    forgetPace();
  });
}
