// Where a teacher turns the scene into a lesson. Links and saved pages then hold it.
import { GraduationCap } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../controls/buttons";
import { draft, isBlank, LOCKS, RESULTS } from "../state/lesson";
import { words } from "../text/language";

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
            onInput={(event) => (draft.value = { ...lesson, instructions: event.currentTarget.value })}
          />
        </label>
        <Choices
          legend={say.hideResults}
          all={RESULTS}
          labels={say.results}
          chosen={lesson.hides}
          onChange={(hides) => (draft.value = { ...lesson, hides })}
        />
        <Choices
          legend={say.lockThese}
          all={LOCKS}
          labels={say.locks}
          chosen={lesson.locks}
          onChange={(locks) => (draft.value = { ...lesson, locks })}
        />
        <Button icon={GraduationCap} label={say.tryAsPupil} disabled={isBlank(lesson)} onClick={onTry} />
      </div>
    </details>
  );
}
