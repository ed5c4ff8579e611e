import { ChevronLeft, ChevronRight, Printer, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { Button, IconButton } from "../controls/buttons";
import { Dropdown, Field, Section } from "../controls/inputs";
import { LinkField } from "../controls/LinkField";
import type { Problem } from "../engine/protocol";
import { addressOf } from "../share/files";
import { problemFragment } from "../share/link";
import { home, lessonAtHand, problemAtHand, role } from "../state/lesson";
import { complain } from "../state/notice";
import { open } from "../state/opening";
import { words } from "../text/language";
import { openProblem, question } from "./asking";
import { Question } from "./Question";
import { showWorksheet } from "./Worksheet";

const further = (problem: Problem, by: number): void =>
  openProblem({ ...problem, number: problem.number + by });

function ProblemChoice({ problem }: { problem: Problem }): JSX.Element {
  const say = words.value;
  return (
    <section class="section row problem-choice">
      <Dropdown
        label={say.grade}
        value={problem.grade}
        options={say.grades.map((name, index) => [index + 1, name])}
        onChange={(grade) => openProblem({ ...problem, grade, number: 1 })}
      />
      <div class="row pager">
        <IconButton
          icon={ChevronLeft}
          label={say.previousProblem}
          disabled={problem.number <= 1}
          onClick={() => further(problem, -1)}
        />
        {problem.number}
        <IconButton icon={ChevronRight} label={say.skipProblem} onClick={() => further(problem, 1)} />
      </div>
    </section>
  );
}

function ForAClass({ problem }: { problem: Problem }): JSX.Element {
  const say = words.value;
  const choose = (set: number): void =>
    Number.isInteger(set) && set >= 0 && set < 1e9
      ? openProblem({ ...problem, set, number: 1 })
      : complain(say.setForm);
  return (
    <Section title={say.forAClass}>
      <div class="fields">
        <Field label={say.set} value={problem.set} format={String} onCommit={choose} />
        <Button
          icon={Printer}
          label={say.worksheet}
          onClick={() => void showWorksheet(problem).catch(complain)}
        />
      </div>
      <LinkField label={say.linkToSet} link={addressOf(problemFragment(problem))} />
    </Section>
  );
}

// The teacher's words, and the ways back to whatever is at hand.
function AtHand(): JSX.Element | null {
  const [say, source, problem] = [words.value, lessonAtHand.value, problemAtHand.value];
  const isPractising = role.value === "problem";
  if (isPractising && !source) return null;
  const paragraphs = isPractising ? [] : (source?.lesson?.instructions.split(/\n\s*\n/) ?? []);
  return (
    <section class="section instructions">
      {paragraphs.filter(Boolean).map((text, i) => (
        <p key={i}>{text}</p>
      ))}
      {source && <Button icon={RotateCcw} label={say.backToTeachers} onClick={() => void open(source)} />}
      {problem && !role.value && (
        <Button icon={RotateCcw} label={say.backToProblem} onClick={() => openProblem(problem)} />
      )}
    </section>
  );
}

export function LessonPanel(): JSX.Element {
  const [say, { lesson, problem } = {}] = [words.value, home.value];
  const hides = lesson?.hides ?? [];
  return (
    <div id="lesson">
      {problem ? <ProblemChoice problem={problem} /> : <AtHand />}
      {hides.length > 0 && !question.value && <p class="section hint">{say.noQuestion}</p>}
      {hides.length > 0 && question.value && (
        <Question of={question.value} hides={hides}>
          {problem && (
            <Button once class="primary" label={say.nextProblem} onClick={() => further(problem, 1)} />
          )}
        </Question>
      )}
      {problem && <ForAClass problem={problem} />}
      {problem && <AtHand />}
    </div>
  );
}
