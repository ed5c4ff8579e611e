// The player's controls, shown while the cue is in hand.
import { Play, Rewind } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../controls/buttons";
import { Field } from "../controls/inputs";
import type { Vec } from "../engine/frame";
import { norm, plus, times } from "../stage/geometry";
import { WAYS } from "../stage/keys";
import { aim, frame } from "../state/store";
import { words } from "../text/language";
import { formatNumber } from "../text/numbers";
import { isCueInHand, placeTip, shot, tip } from "./aim";
import { canRewind, rewind, shoot } from "./playing";

const DEGREE = Math.PI / 180;

// The ball as the player sees it.
function TipChooser(): JSX.Element {
  const [side, height] = tip.value;
  const point = (event: JSX.TargetedPointerEvent<HTMLElement>): void => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, top, width } = event.currentTarget.getBoundingClientRect();
    placeTip([(2 * (event.clientX - left)) / width - 1, 1 - (2 * (event.clientY - top)) / width]);
  };
  const step = (event: KeyboardEvent): void => {
    const way = WAYS[event.key];
    if (!way) return;
    event.preventDefault();
    event.stopPropagation();
    placeTip(plus(tip.value, times(way, 0.05)));
  };
  const label = words.value.spin.tip(formatNumber(side), formatNumber(height));
  return (
    <div
      class="tip"
      role="application"
      tabIndex={0}
      aria-label={label}
      title={label}
      onPointerDown={point}
      onPointerMove={point}
      onKeyDown={step}
    >
      <i style={{ left: `${50 + 50 * side}%`, top: `${50 - 50 * height}%` }} />
    </div>
  );
}

export function CueBar(): JSX.Element | null {
  if (!isCueInHand.value) return null;
  const say = words.value.spin;
  const velocity: Vec = aim.value.velocity ?? [0, 0];
  const [speed, angle] = [norm(velocity), Math.atan2(velocity[1], velocity[0])];
  const set = (size: number, turn: number): void =>
    void (aim.value = { ...aim.value, velocity: times([Math.cos(turn), Math.sin(turn)], size) });
  return (
    <div class="row cue" role="group" aria-label={say.shot}>
      <TipChooser />
      <Field label={say.speed} value={speed} onCommit={(typed) => set(typed, angle)} />
      <Field
        label={say.angle}
        value={angle / DEGREE}
        onCommit={(typed) => set(speed || (frame.value?.guides.speed ?? 1), typed * DEGREE)}
      />
      <Button
        class="primary"
        icon={Play}
        label={say.shoot}
        disabled={!shot.value}
        onClick={() => void shoot()}
      />
      <Button icon={Rewind} label={say.rewind} disabled={!canRewind.value} onClick={() => void rewind()} />
      <span class="hint">{say.hint}</span>
    </div>
  );
}
