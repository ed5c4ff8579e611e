// What the page has to say, over the stage.
import { computed } from "@preact/signals";
import { CircleAlert, Info, X } from "lucide-preact";
import type { JSX } from "preact";
import { Button, IconButton } from "../controls/buttons";
import { notice } from "../state/notice";
import { slowedTo } from "../state/pace";
import { pending } from "../state/session";
import { FLAT_OUT, frame, playing, speed, tool } from "../state/store";
import { worded, words } from "../text/language";
import { formatNumber } from "../text/numbers";

const trouble = computed(() => frame.value?.trouble);
const working = computed(() => pending.value > 0 || (!playing.value && frame.value?.busy === true));

function status(): string | undefined {
  const say = words.value;
  if (slowedTo.value !== undefined && speed.value < FLAT_OUT)
    return say.slowed(formatNumber(slowedTo.value, 2));
  if (notice.value?.kind === "news") return worded(notice.value.text);
  return tool.value === "select" ? undefined : say.toolHints[tool.value];
}

export function Messages(): JSX.Element {
  const say = words.value;
  const told = notice.value?.kind === "news" ? undefined : notice.value;
  const { kind, text, action } = told ?? { kind: "error", text: trouble.value };
  const news = status();
  return (
    <div class="messages">
      {text && (
        <div class={`row message lasting ${kind}`}>
          {kind === "error" ? <CircleAlert size={18} aria-hidden /> : <Info size={18} aria-hidden />}
          <p role={kind === "error" ? "alert" : "status"}>{worded(text)}</p>
          {action && <Button label={action.label} onClick={action.run} />}
          {told && <IconButton icon={X} label={say.dismiss} onClick={() => (notice.value = undefined)} />}
        </div>
      )}
      <div role="status">{news && <p class="message">{news}</p>}</div>
      {working.value && <p class="message late">{say.working}</p>}
    </div>
  );
}
