// Keeps the user's work across a reload, in the browser's history entry: Back finds it too, and a new link does not.
import { computed, effect, untracked } from "@preact/signals";
import type { Moment } from "../engine/frame";
import type { History, Saved } from "../engine/protocol";
import { play, playing } from "../state/clock";
import { ask } from "../state/connection";
import { texts } from "../state/document";
import { bytesOf, replaceScene } from "../state/opening";
import { showTab, tab, type Tab } from "../state/screen";
import { frame, still } from "../state/store";
import { upgraded } from "./earlier_memory";

// Safari allows 100 writes in 30 seconds.
const WRITES_IN_A_BURST = 20;
const MS_PER_WRITE = 400;
// Writing out more while the clock runs would be felt.
const MOST_BYTES_WHILE_PLAYING = 1e6;

interface Kept extends Saved, History {
  tab: Tab;
  isPlaying: boolean;
}

let work: (Saved & History & { revision: number }) | undefined;
let revisionOnArrival = Infinity; // until the page has arrived, nothing is written
let arrivals = 0;

// What may change without a step of undo, and so without a new revision.
const surroundings = computed(() => ({ ...texts.value, tab: tab.value, isPlaying: playing.value }));

function write(): void {
  const shown = frame.value;
  if (!work || !shown || shown.revision < revisionOnArrival || work.revision < shown.revision) return;
  const moment: Moment = playing.value ? { time: shown.time } : shown.destination;
  const kept: Kept = { ...work, moment, question: shown.question, ...surroundings.value };
  try {
    // Once the scene is another, the link no longer names it.
    history.replaceState(
      { carom: kept },
      "",
      shown.revision > revisionOnArrival ? location.href.split("#")[0] : undefined,
    );
  } catch {
    // A sandboxed frame has no history of its own.
  }
}

async function fetchWork(): Promise<void> {
  const revision = frame.value?.revision;
  if (revision === undefined || revision === work?.revision) return;
  work = {
    ...(JSON.parse(await ask({ do: "save", withHistory: true })) as Saved & History),
    revision,
  };
}

const isLarge = (): boolean => (work?.scene.length ?? 0) > MOST_BYTES_WHILE_PLAYING;

async function keep(): Promise<void> {
  const [arrival, isNew] = [arrivals, frame.value?.revision !== work?.revision];
  await fetchWork();
  if (arrival === arrivals && (isNew || !playing.value || !isLarge())) write();
}

// The entry now belongs to another scene, which will have the next revision.
export function expectArrival(): void {
  arrivals++;
  revisionOnArrival = (frame.value?.revision ?? 0) + 1;
}

// No other scene came, so the present one is this entry's.
export function adoptPresent(): void {
  revisionOnArrival = -1;
  void keep();
}

export async function recall(): Promise<boolean> {
  const stored = (history.state as { carom?: object } | null)?.carom;
  if (!stored) return false;
  const { scene, tab: keptTab, isPlaying, ...opening } = upgraded(stored) as Partial<Kept>;
  if (!(await replaceScene({ name: "saved scene", undo: [], ...opening }, bytesOf(scene ?? ""))))
    return false;
  if (keptTab) showTab(keptTab);
  if (isPlaying) play();
  return true;
}

export function startKeeping(): void {
  let [credit, isDue, calls] = [WRITES_IN_A_BURST, false, 0];
  // Says whether a reload would lose nothing, which a test must know before it reloads.
  const mark = (isKept: boolean): void => void document.body.toggleAttribute("data-kept", isKept);
  // What the user does is written at once, as a reload may follow. The clock gets what credit is left over.
  const soon = (isUrgent: boolean): void => {
    const call = ++calls;
    mark(false);
    isDue = credit < (isUrgent && !isLarge() ? 1 : WRITES_IN_A_BURST);
    if (isDue) return;
    credit--;
    keep().then(
      () => mark(call === calls),
      () => undefined, // a stopped engine has been reported
    );
  };
  setInterval(() => {
    credit = Math.min(credit + 1, WRITES_IN_A_BURST);
    if (isDue) soon(!playing.value);
  }, MS_PER_WRITE);
  let seen: unknown;
  effect(() => {
    const [shown, around] = [frame.value, surroundings.value];
    if (!shown || !(still.value || playing.value || shown.busy)) return;
    const isUrgent = still.value || around !== seen || shown.revision !== work?.revision;
    seen = around;
    untracked(() => soon(isUrgent));
  });
  addEventListener("beforeunload", write);
}
