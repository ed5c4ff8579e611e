// Files for the user to keep.
import type { Saved } from "../engine/protocol";
import { draft, isBlank } from "../state/lesson";
import { tell } from "../state/notice";
import { pause } from "../state/playback";
import { engine } from "../state/session";
import { frame } from "../state/store";
import { presentView } from "../state/view";
import { words } from "../text/language";
import { writeFragment } from "./link";
import { pageWith } from "./page";

const MOST_CSV_ROWS = 500_000;

function download(ending: string, type: string, text: string): void {
  const title = frame.value?.title ?? "";
  const stem = title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .replaceAll(" ", "-")
    .slice(0, 60);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = (stem || "scene") + ending;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function presentMoment(): Promise<Saved> {
  await pause();
  return JSON.parse(await engine.ask({ do: "save" })) as Saved;
}

// A lesson that asks about the collision on show opens before it.
export async function presentFragment(): Promise<string> {
  const saved = await presentMoment();
  const [lesson, shown] = [draft.value, frame.value];
  if (isBlank(lesson)) return writeFragment(saved, presentView());
  const isAtContact = shown?.explanation?.with === "disk";
  const collision = (shown?.collisions ?? 0) + (isAtContact ? 0 : 1);
  const moment = isAtContact && lesson.hides.length ? {} : saved.moment;
  return writeFragment({ ...saved, moment }, presentView(), { ...lesson, collision });
}

export const addressOf = (fragment: string): string => `${location.href.split("#")[0]}#${fragment}`;

// Where the clipboard is barred, as on a plain http server, the older way copies what is selected.
export async function copy(text: string, field: HTMLInputElement | null): Promise<boolean> {
  if (field) field.value = text;
  field?.select();
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

export async function saveScene(): Promise<void> {
  download(".json", "application/json", (await presentMoment()).scene);
}

export async function savePage(): Promise<void> {
  download(".html", "text/html", pageWith(await presentFragment()));
}

export async function saveCollisions(): Promise<void> {
  await pause();
  download("-collisions.csv", "text/csv", await engine.ask({ do: "collisions", most: MOST_CSV_ROWS }));
  const { collisions = 0, wallCollisions = 0 } = frame.value ?? {};
  if (collisions + wallCollisions > MOST_CSV_ROWS) tell(words.value.latestRowsOnly(MOST_CSV_ROWS));
}

export async function saveReadings(): Promise<void> {
  await pause();
  download("-measurements.csv", "text/csv", await engine.ask({ do: "readings" }));
}
