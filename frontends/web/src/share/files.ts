// Files for the user to keep.
import type { Saved } from "../engine/protocol";
import { tell } from "../state/notice";
import { pause } from "../state/playback";
import { engine } from "../state/session";
import { frame } from "../state/store";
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

export async function presentMoment(): Promise<Saved> {
  await pause();
  return JSON.parse(await engine.ask({ do: "save" })) as Saved;
}

export async function saveScene(): Promise<void> {
  download(".json", "application/json", (await presentMoment()).scene);
}

export async function savePage(): Promise<void> {
  download(".html", "text/html", pageWith(await writeFragment(await presentMoment())));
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
