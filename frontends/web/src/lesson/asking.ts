// What a pupil does in a lesson. The engine knows the answers, and judges.
import { computed, type ReadonlySignal } from "@preact/signals";
import { isAlongX, type Explanation } from "../engine/explanation";
import type { Frame, Vec } from "../engine/frame";
import type { Problem } from "../engine/protocol";
import type { Prediction } from "../engine/question";
import { play, seek } from "../state/clock";
import { send } from "../state/connection";
import type { Result } from "../state/contents";
import { amend } from "../state/document";
import { attempt, home, problemSource } from "../state/lesson";
import { complain, notice } from "../state/notice";
import { open } from "../state/opening";
import { frame } from "../state/store";
import { words } from "../text/language";
import { parseNumber } from "../text/numbers";

// By its text, so that it changes only when its contents do, and not with each frame.
function steady<Key extends keyof Frame>(key: Key): ReadonlySignal<Frame[Key] | undefined> {
  const text = computed(() => home.value && JSON.stringify(frame.value?.[key]));
  return computed(() => (text.value ? (JSON.parse(text.value) as Frame[Key]) : undefined));
}

export const question = steady("asked");
export const verdict = steady("verdict");

export function fieldsFor(result: Result, of: Explanation): string[] {
  if (result === "energy") return [result];
  return isAlongX(of) ? [`${result}.0`] : [`${result}.0`, `${result}.1`];
}

export const typedNumber = (field: string): number => parseNumber(attempt.value.typed[field] ?? "");

export function typedVelocity(result: Result, of: Explanation): Vec {
  const [x, y = 0] = fieldsFor(result, of).map(typedNumber);
  return [x, y];
}

// Each velocity is judged by how it was last given.
export function enter(result: Result, fields: Record<string, string>, isDragged: boolean): void {
  const { typed, dragged } = attempt.value;
  amend({
    attachments: {
      attempt: { typed: { ...typed, ...fields }, dragged: { ...dragged, [result]: isDragged } },
    },
  });
}

export async function check(of: Explanation, hides: Result[]): Promise<void> {
  const unreadable = hides
    .flatMap((result) => fieldsFor(result, of))
    .find((field) => !Number.isFinite(typedNumber(field)));
  if (unreadable !== undefined) {
    const typed = attempt.value.typed[unreadable];
    return complain(typed ? words.value.notANumber(typed) : words.value.fillInAll);
  }
  const prediction: Prediction = Object.fromEntries(
    hides.map((result) => [result, result === "energy" ? typedNumber(result) : typedVelocity(result, of)]),
  );
  notice.value = undefined;
  await send({ do: "answer", dragged: attempt.value.dragged, ...prediction });
}

export async function watch(): Promise<void> {
  await seek(home.value?.moment ?? {});
  play();
}

export function openProblem(problem: Problem): void {
  void open(problemSource(problem));
}

export function startPractice(): void {
  openProblem({ set: 1000 + Math.floor(9000 * Math.random()), grade: 1, number: 1 });
}
