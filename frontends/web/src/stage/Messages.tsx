// What the page has to say, over the stage.
import { computed } from "@preact/signals";
import { CircleAlert, Info, X } from "lucide-preact";
import type { JSX } from "preact";
import { Button, IconButton } from "../controls/buttons";
import { playing } from "../state/clock";
import { pending } from "../state/connection";
import { isCovered, notice, type Notice } from "../state/notice";
import { slowedTo } from "../state/pace";
import { tool } from "../state/screen";
import { frame } from "../state/store";
import { FLAT_OUT, viewing } from "../state/view";
import { worded, words } from "../text/language";
import { formatNumber } from "../text/numbers";

const trouble = computed(() => frame.value?.trouble);
const whySlow = computed(() => worded(frame.value?.whySlow ?? ""));
const working = computed(() => pending.value > 0 || (!playing.value && frame.value?.busy === true));

function status(): string | undefined {
  const say = words.value;
  if (slowedTo.value !== undefined && viewing.speed.value < FLAT_OUT)
    return `${say.slowed(formatNumber(slowedTo.value, 2))} ${whySlow.value}`.trim();
  return tool.value === "select" || tool.value === "cue" || notice.value?.kind === "news"
    ? undefined
    : say.toolHints[tool.value];
}

function Lasting({ kind, text, action, onDismiss }: Notice & { onDismiss?: () => void }): JSX.Element {
  return (
    <div class={`row message lasting ${kind}`}>
      {kind === "error" ? <CircleAlert size={18} aria-hidden /> : <Info size={18} aria-hidden />}
      <p role={kind === "error" ? "alert" : "status"}>{worded(text)}</p>
      {action && <Button label={action.label} onClick={action.run} />}
      {onDismiss && <IconButton icon={X} label={words.value.dismiss} onClick={onDismiss} />}
    </div>
  );
}

export function Told(): JSX.Element | null {
  const told = notice.value;
  if (!told) return null;
  if (told.kind !== "news") return <Lasting {...told} onDismiss={() => (notice.value = undefined)} />;
  return (
    <div class="row message news">
      <p role="status">{worded(told.text)}</p>
      {told.action && <Button label={told.action.label} onClick={told.action.run} />}
    </div>
  );
}

export function Messages(): JSX.Element {
  const news = status();
  return (
    <div class="messages">
      {!isCovered.value && <Told />}
      {trouble.value && notice.value?.kind !== "error" && <Lasting kind="error" text={trouble.value} />}
      <div role="status">{news && <p class="message">{news}</p>}</div>
      {working.value && <p class="message late">{words.value.working}</p>}
    </div>
  );
}
