// Predict, then see.
import { Check, Play, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../controls/buttons";
import { Section } from "../controls/inputs";
import type { Explanation } from "../engine/explanation";
import { diskNamed, type Vec } from "../engine/frame";
import type { Verdict } from "../engine/protocol";
import { BalanceTable } from "../explain/Balance";
import { Steps } from "../explain/Steps";
import { ownColor } from "../stage/picture";
import { attempt, type Result } from "../state/lesson";
import { frame } from "../state/store";
import { words } from "../text/language";
import { formatNumber } from "../text/numbers";
import { headed } from "../text/units";
import { check, fieldsFor, typedVelocity, watch } from "./asking";
import { Givens, Sketch, velocityText } from "./Situation";

const DISKS = ["first", "second"] as const;

function Answer({ of, result }: { of: Explanation; result: Result }): JSX.Element {
  const [say, { typed, verdict }] = [words.value, attempt.value];
  const title =
    result === "energy"
      ? headed(say.energyAfter, "energy")
      : headed(say.velocityAfter(Number(of[result])), "velocity");
  const truth =
    result === "energy"
      ? formatNumber(of.after.energy)
      : velocityText(of, of.bodies[DISKS.indexOf(result)].after.velocity);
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
          onInput={(event) => (attempt.value = { typed: { ...typed, [field]: event.currentTarget.value } })}
        />
      ))}
      {verdict && (
        <p class={`row mark ${isRight ? "right" : "wrong"}`}>
          {isRight ? <Check size={16} aria-hidden /> : <X size={16} aria-hidden />}
          {isRight ? say.right(truth) : say.wrong(truth)}
        </p>
      )}
    </div>
  );
}

function Outcome({ verdict: { right, slip, keepsMomentum } }: { verdict: Verdict }): JSX.Element {
  const say = words.value;
  const box = useRef<HTMLParagraphElement>(null);
  useEffect(() => box.current?.scrollIntoView({ block: "center" }), []);
  const isAllRight = Object.values(right).every(Boolean);
  const remarks = isAllRight
    ? [say.allRight]
    : [slip ? say.slips[slip] : say.energySlip, keepsMomentum === false ? say.momentumNotKept : ""];
  return (
    <p ref={box} id="verdict" class={`note ${isAllRight ? "praise" : ""}`} role="status">
      {remarks.join(" ")}
    </p>
  );
}

interface QuestionProps {
  of: Explanation;
  hides: Result[];
  children?: JSX.Element;
}

export function Question({ of, hides, children }: QuestionProps): JSX.Element {
  const [say, { verdict }, shown] = [words.value, attempt.value, frame.peek()];
  const colors = DISKS.map((key) =>
    shown ? ownColor(shown, diskNamed(shown, Number(of[key]))?.index ?? 0) : "",
  );
  const guesses = DISKS.map((key) => (hides.includes(key) ? typedVelocity(key, of) : undefined));
  const onDrag = (index: number, velocity: Vec): void => {
    const dragged = fieldsFor(DISKS[index], of).map(
      (field, axis) => [field, String(velocity[axis])] as const,
    );
    attempt.value = { typed: { ...attempt.value.typed, ...Object.fromEntries(dragged) }, isRough: true };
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
      {verdict && (
        <section class="section">
          <Steps of={of} wrong={verdict.step} />
          <BalanceTable of={of} />
        </section>
      )}
    </>
  );
}
