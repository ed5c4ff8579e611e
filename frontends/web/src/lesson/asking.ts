// What a pupil does in a lesson. The engine knows the answers, and judges.
import { computed, untracked } from "@preact/signals";
import { isAlongX, type Explanation } from "../engine/explanation";
import type { Vec } from "../engine/frame";
import type { Prediction, Problem, Verdict } from "../engine/protocol";
import { attempt, home, isAtHome, problemSource, type Result } from "../state/lesson";
import { complain, notice } from "../state/notice";
import { open } from "../state/opening";
import { send } from "../state/session";
import { frame, playing } from "../state/store";
import { words } from "../text/language";
import { parseNumber } from "../text/numbers";

// By its text, so that it changes only when the collision does.
const questionText = computed(() => (isAtHome.value ? JSON.stringify(frame.value?.question) : undefined));
export const question = computed(() =>
  questionText.value ? (JSON.parse(questionText.value) as Explanation) : undefined,
);

export function fieldsFor(result: Result, of: Explanation): string[] {
  if (result === "energy") return [result];
  return isAlongX(of) ? [`${result}.0`] : [`${result}.0`, `${result}.1`];
}

export const typedNumber = (field: string): number => parseNumber(attempt.value.typed[field] ?? "");

export function typedVelocity(result: Result, of: Explanation): Vec {
  const [x, y = 0] = fieldsFor(result, of).map(typedNumber);
  return [x, y];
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
  const verdict = await send({ do: "judge", isRough: attempt.value.isRough ?? false, ...prediction });
  if (verdict === undefined) return;
  notice.value = undefined;
  attempt.value = { ...attempt.value, verdict: JSON.parse(verdict) as Verdict };
  await send({ do: "hide", isHidden: false });
}

export async function watch(): Promise<void> {
  await send({ do: "seek", moment: home.value?.moment ?? {} });
  playing.value = true;
}

export function goHome(): void {
  if (home.value) void open(home.value);
}

export function openProblem(problem: Problem): void {
  void open(problemSource(problem));
}

export function startPractice(): void {
  openProblem({ set: 1000 + Math.floor(9000 * Math.random()), grade: 1, number: 1 });
}

// An edit that changes the collision makes it a new question.
export function startAsking(): void {
  let last: string | undefined;
  questionText.subscribe((text) =>
    untracked(() => {
      if (last !== undefined && text !== undefined && attempt.value.verdict) {
        attempt.value = { typed: {} };
        void send({ do: "hide", isHidden: true });
      }
      last = text;
    }),
  );
}
