import { ChevronLeft, ChevronRight, Printer, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { Button, IconButton } from "../controls/buttons";
import { Dropdown, Field, Section } from "../controls/inputs";
import { LinkField } from "../controls/LinkField";
import type { Problem } from "../engine/protocol";
import { addressOf } from "../share/files";
import { problemFragment } from "../share/link";
import { home, isAtHome } from "../state/lesson";
import { complain } from "../state/notice";
import { words } from "../text/language";
import { goHome, openProblem, question } from "./asking";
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

export function LessonPanel(): JSX.Element | null {
  const [say, { lesson, problem } = {}] = [words.value, home.value];
  if (!lesson) return null;
  const paragraphs = lesson.instructions.split(/\n\s*\n/).filter(Boolean);
  const back = (
    <Button icon={RotateCcw} label={problem ? say.backToProblem : say.backToTeachers} onClick={goHome} />
  );
  return (
    <div id="lesson">
      {problem && <ProblemChoice problem={problem} />}
      {(!problem || !isAtHome.value) && (
        <section class="section instructions">
          {paragraphs.map((text, i) => (
            <p key={i}>{text}</p>
          ))}
          {back}
        </section>
      )}
      {isAtHome.value && lesson.hides.length > 0 && !question.value && (
        <p class="section hint">{say.noQuestion}</p>
      )}
      {question.value && (
        <Question of={question.value} hides={lesson.hides}>
          {problem && <Button class="primary" label={say.nextProblem} onClick={() => further(problem, 1)} />}
        </Question>
      )}
      {problem && <ForAClass problem={problem} />}
    </div>
  );
}
