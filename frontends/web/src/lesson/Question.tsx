// Predict, then see.
import { Check, Play, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../controls/buttons";
import { Section } from "../controls/inputs";
import type { Explanation } from "../engine/explanation";
import { diskNamed, type Vec } from "../engine/frame";
import type { Verdict } from "../engine/question";
import { BalanceTable } from "../explain/Balance";
import { FrictionStep, GroupTable } from "../explain/Friction";
import { Steps } from "../explain/Steps";
import { ownColor } from "../stage/picture";
import type { Result } from "../state/contents";
import { attempt } from "../state/lesson";
import { frame } from "../state/store";
import { words } from "../text/language";
import { formatNumber, tidy } from "../text/numbers";
import { headed } from "../text/units";
import { check, enter, fieldsFor, typedVelocity, verdict as judged, watch } from "./asking";
import { Givens, Sketch, velocityText } from "./Situation";

const DISKS = ["first", "second"] as const;

function Answer({ of, result }: { of: Explanation; result: Result }): JSX.Element {
  const [say, { typed }, verdict] = [words.value, attempt.value, judged.value];
  const title =
    result === "energy"
      ? headed(say.energyAfter, "energy")
      : headed(say.velocityAfter(Number(of[result])), "velocity");
  const truth = ({ expected }: Verdict): string =>
    result === "energy"
      ? formatNumber(tidy(expected.energy, of.before.energy))
      : velocityText(of, expected[result]);
  const fields = fieldsFor(result, of);
  const isRight = verdict?.right[result];
  return (
    <div class="answer" role="group" aria-label={title}>
      <span>{title}</span>
      {fields.map((field, axis) => (
        <input
          key={field}
          type="text"
          class="number"
          autocomplete="off"
          aria-label={fields.length > 1 ? `${title} ${"xy"[axis]}` : title}
          placeholder={fields.length > 1 ? "xy"[axis] : "?"}
          readOnly={verdict !== undefined}
          value={typed[field] ?? ""}
          style={`--letters: ${typed[field]?.length ?? 0}`}
          onInput={(event) => enter(result, { [field]: event.currentTarget.value }, false)}
        />
      ))}
      {verdict && (
        <p class={`row mark ${isRight ? "right" : "wrong"}`}>
          {isRight ? <Check size={16} aria-hidden /> : <X size={16} aria-hidden />}
          {isRight ? say.right(truth(verdict)) : say.wrong(truth(verdict))}
        </p>
      )}
    </div>
  );
}

function Outcome({ verdict }: { verdict: Verdict }): JSX.Element {
  const [say, { right, slip, keepsMomentum, leavesOutFriction }] = [words.value, verdict];
  const box = useRef<HTMLParagraphElement>(null);
  useEffect(() => box.current?.scrollIntoView({ block: "center" }), []);
  const isAllRight = Object.values(right).every(Boolean);
  const remarks = isAllRight
    ? [say.allRight]
    : [slip ? say.slips[slip] : say.energySlip, keepsMomentum === false ? say.momentumNotKept : ""];
  return (
    <p ref={box} id="verdict" class={`note ${isAllRight ? "praise" : ""}`} role="status">
      {[...remarks, leavesOutFriction ? say.frictionLeftOut : ""].filter(Boolean).join(" ")}
    </p>
  );
}

interface QuestionProps {
  of: Explanation;
  hides: Result[];
  children?: JSX.Element;
}

export function Question({ of, hides, children }: QuestionProps): JSX.Element {
  const [say, verdict, shown] = [words.value, judged.value, frame.peek()];
  const colors = DISKS.map((key) =>
    shown ? ownColor(shown, diskNamed(shown, Number(of[key]))?.index ?? 0) : "",
  );
  const guesses = DISKS.map((key) => (hides.includes(key) ? typedVelocity(key, of) : undefined));
  const onDrag = (index: number, velocity: Vec): void => {
    const dragged = fieldsFor(DISKS[index], of).map(
      (field, axis) => [field, String(velocity[axis])] as const,
    );
    enter(DISKS[index], Object.fromEntries(dragged), true);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!verdict) void check(of, hides);
  };
  const asksForVelocities = guesses.some(Boolean);
  return (
    <>
      <Section title={say.predict}>
        <Givens of={of} after={DISKS.map((key) => !hides.includes(key))} />
        {of.group && <p class="note">{say.othersTakePart}</p>}
        {of.friction && !of.group && <p class="hint">{say.mayLeaveOutFriction}</p>}
        <Sketch
          {...{ of, colors, guesses }}
          showsAfter={verdict !== undefined}
          onDrag={verdict ? undefined : onDrag}
        />
        {!verdict && asksForVelocities && <p class="hint">{say.predictHint}</p>}
        <form class="answers" onSubmit={submit}>
          {hides.map((result) => (
            <Answer key={result} of={of} result={result} />
          ))}
          {!verdict && (
            <button type="submit" class="button primary">
              {say.check}
            </button>
          )}
        </form>
        {verdict && <Outcome verdict={verdict} />}
        {verdict && (
          <div class="actions even">
            <Button icon={Play} label={say.watchIt} onClick={() => void watch()} />
            {children}
          </div>
        )}
      </Section>
      {verdict && of.group && <GroupTable group={of.group} />}
      {verdict && !of.group && (
        <section class="section">
          <Steps of={of} wrong={verdict.step} />
          {of.friction && <FrictionStep of={of} friction={of.friction} />}
          <BalanceTable of={of} />
        </section>
      )}
    </>
  );
}
