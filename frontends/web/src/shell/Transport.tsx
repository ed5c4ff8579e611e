// Play, step and scrub.
import { computed } from "@preact/signals";
import { Pause, Play, RotateCcw, StepBack, StepForward } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../controls/buttons";
import { Dropdown, filledTo } from "../controls/inputs";
import { playing, seek, togglePlay } from "../state/clock";
import { step } from "../state/stepping";
import { frame, readable, still } from "../state/store";
import { FLAT_OUT, SPEEDS, viewing } from "../state/view";
import { words } from "../text/language";
import { formatCount, formatTime } from "../text/numbers";
import { unitOf } from "../text/units";

const STOPS = 1000;

// The timeline ends at the scene's stop, and doubles whenever the clock has got past its end.
const horizon = computed(() => {
  const { until, furthest = 0, time = 0, guides } = frame.value ?? {};
  const first = until || 30 * (guides?.rate ?? 1);
  return first * 2 ** Math.max(Math.ceil(Math.log2(Math.max(furthest, time) / first)), 0);
});

function Timeline(): JSX.Element {
  const [hand, setHand] = useState(0);
  const { time = 0, changeTimes = [], guides, gap } = frame.value ?? {};
  const end = horizon.value;
  const text = formatTime(time, guides?.rate ?? 1, gap);
  const isFollowingHand = !playing.value && !still.value && document.activeElement?.id === "timeline";
  const value = isFollowingHand ? hand : (STOPS * time) / end;
  const scrub = (stop: number): void => {
    setHand(stop);
    void seek(stop === 0 ? {} : { time: (stop * end) / STOPS });
  };
  return (
    <>
      <div class="timeline">
        <input
          id="timeline"
          type="range"
          min={0}
          max={STOPS}
          value={value}
          style={filledTo(value, 0, STOPS)}
          aria-label={words.value.timeline}
          aria-valuetext={text}
          onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
        />
        <div aria-hidden>
          {changeTimes.map(
            (at, i) => at > 0 && at <= end && <i key={i} style={{ left: `${(100 * at) / end}%` }} />,
          )}
        </div>
      </div>
      <span class="clock">
        <i>t</i> ={" "}
        <span id="time" title={String(time)}>
          {text}
        </span>{" "}
        {unitOf("time")}
      </span>
    </>
  );
}

export function Transport(): JSX.Element {
  const say = words.value;
  const speeds = [...new Set([...SPEEDS, viewing.speed.value])].sort((a, b) => a - b); // a link may name any
  return (
    <div class="row transport">
      <div class="row keys">
        <IconButton icon={RotateCcw} label={say.toStart} keys="Home" onClick={() => void seek({})} />
        <IconButton icon={StepBack} label={say.previous} keys="←" onClick={() => step("previous")} />
        <IconButton
          class="play"
          icon={playing.value ? Pause : Play}
          label={playing.value ? say.pause : say.play}
          keys={say.space}
          onClick={togglePlay}
        />
        <IconButton icon={StepForward} label={say.next} keys="→" onClick={() => step("next")} />
      </div>
      <Timeline />
      <Dropdown
        label={say.playSpeed}
        value={viewing.speed.value}
        options={speeds.map((value) => [value, value === FLAT_OUT ? say.flatOut : `${value}×`])}
        onChange={(value) => viewing.speed.set(value)}
      />
    </div>
  );
}

export function StatusLine(): JSX.Element {
  const [shown, say] = [readable.value, words.value];
  const { size = 0, collisions = 0, wallCollisions = 0, instant = 0 } = shown ?? {};
  return (
    <footer class="status-line">
      <span id="counts">{say.counts(size, collisions, wallCollisions)}</span>
      {size <= 5 && collisions > 0 && wallCollisions > 0 && (
        <b id="in-all">{say.inAll(formatCount(collisions + wallCollisions))}</b>
      )}
      <strong id="instant" role="status">
        {instant > 0 && say.inThisInstant(formatCount(instant))}
      </strong>
      <span class="fingerprint" title={say.fingerprintHint} hidden={playing.value}>
        <span>{say.fingerprint}</span> <code id="fingerprint">{still.value && shown?.fingerprint}</code>
      </span>
    </footer>
  );
}
