// Where a teacher turns the scene into a lesson. Links and saved pages then hold it.
import { GraduationCap, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Button } from "../controls/buttons";
import { Field } from "../controls/inputs";
import { LOCKS, RESULTS } from "../state/contents";
import { newGesture } from "../state/editing";
import { isBlank, NO_DRAFT } from "../state/lesson";
import { complain } from "../state/notice";
import { words } from "../text/language";
import { askedCollision, draft, revise } from "./writing";

interface ChoicesProps<T extends string> {
  legend: string;
  all: readonly T[];
  labels: Record<T, string>;
  chosen: T[];
  onChange: (chosen: T[]) => void;
}

function Choices<T extends string>({ legend, all, labels, chosen, onChange }: ChoicesProps<T>): JSX.Element {
  return (
    <fieldset class="choices">
      <legend>{legend}</legend>
      {all.map((name) => (
        <Button
          key={name}
          class="chip"
          label={labels[name]}
          pressed={chosen.includes(name)}
          onClick={() => onChange(all.filter((each) => chosen.includes(each) !== (each === name)))}
        />
      ))}
    </fieldset>
  );
}

export function LessonForm({ onTry }: { onTry: () => void }): JSX.Element {
  const [say, lesson] = [words.value, draft.value];
  const [isBegun] = useState(!isBlank(lesson));
  const gesture = useMemo(newGesture, []);
  const choose = (collision: number): void =>
    Number.isInteger(collision) && collision >= 1 && collision <= 100_000
      ? revise({ collision }, gesture)
      : complain(say.collisionForm);
  return (
    <details class="lesson-form" open={isBegun}>
      <summary>{say.makeALesson}</summary>
      <div>
        <label>
          {say.instructions}
          <textarea
            rows={4}
            value={lesson.instructions}
            placeholder={say.instructionsHint}
            onInput={(event) => revise({ instructions: event.currentTarget.value }, gesture)}
          />
        </label>
        <Choices
          legend={say.hideResults}
          all={RESULTS}
          labels={say.results}
          chosen={lesson.hides}
          onChange={(hides) => revise({ hides }, gesture)}
        />
        {lesson.hides.length > 0 && (
          <Field label={say.askedCollision} value={askedCollision.value} format={String} onCommit={choose} />
        )}
        <Choices
          legend={say.lockThese}
          all={LOCKS}
          labels={say.locks}
          chosen={lesson.locks}
          onChange={(locks) => revise({ locks }, gesture)}
        />
        <div class="actions even">
          <Button icon={GraduationCap} label={say.tryAsPupil} disabled={isBlank(lesson)} onClick={onTry} />
          <Button
            icon={Trash2}
            label={say.removeLesson}
            disabled={isBlank(lesson)}
            onClick={() => revise(NO_DRAFT, newGesture())}
          />
        </div>
      </div>
    </details>
  );
}
