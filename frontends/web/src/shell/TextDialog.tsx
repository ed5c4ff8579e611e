// The whole scene as JSON, for all that has no control. A refusal marks its line.
import { signal, useSignal } from "@preact/signals";
import { Check, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../controls/buttons";
import type { Message } from "../engine/message";
import type { Saved } from "../engine/protocol";
import { send } from "../state/connection";
import { messageOf } from "../state/notice";
import { rewriteScene } from "../state/opening";
import { worded, words } from "../text/language";
import { Dialog, openDialog } from "./Dialog";

const LONGEST = 1_000_000;

// It outlasts the dialog, until it is applied or the scene becomes another.
const draft = signal<{ text: string; scene: string } | undefined>(undefined);

interface Fault {
  line?: number;
  text: Message | string;
}

function faultOf(error: unknown): Fault {
  const message = messageOf(error);
  if (typeof message === "string" || message.code !== "at_place") return { text: message };
  const [place, cause] = message.arguments;
  const line = Number(place.text.split(":").at(1));
  return line ? { line, text: cause } : { text: cause };
}

function Editor({ text, scene }: { text: string; scene: string }): JSX.Element {
  const say = words.value.rules;
  const fault = useSignal<Fault | undefined>(undefined);
  const marked = useRef<HTMLElement>(null);
  useEffect(() => marked.current?.scrollIntoView({ block: "nearest" }), [fault.value]);
  const apply = async (): Promise<void> => {
    if (!(await rewriteScene(draft.value?.text ?? text, (error) => (fault.value = faultOf(error))))) return;
    openDialog.value = draft.value = undefined;
  };
  const revert = (): void => {
    draft.value = { text: scene, scene };
    fault.value = undefined;
  };
  const lines = text.split("\n");
  const line = Math.min(fault.value?.line ?? 0, lines.length);
  const numbers = (from: number, to: number): string =>
    Array.from({ length: to - from + 1 }, (_, index) => `${from + index}\n`).join("");
  return (
    <>
      <div class="scene-text">
        <pre aria-hidden>
          {numbers(1, line - 1)}
          {line > 0 && <mark ref={marked}>{numbers(line, line)}</mark>}
          {numbers(line + 1, lines.length)}
        </pre>
        <textarea
          aria-label={say.sceneText}
          aria-invalid={fault.value !== undefined}
          wrap="off"
          spellcheck={false}
          rows={lines.length + 1}
          value={text}
          onInput={(event) => (draft.value = { scene, text: event.currentTarget.value })}
          onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && void apply()}
        />
      </div>
      {fault.value && (
        <p class="fault" role="alert">
          {line > 0 && <b>{say.line(line)} </b>}
          {worded(fault.value.text, false)}
        </p>
      )}
      <div class="actions">
        <Button class="primary" icon={Check} label={say.apply} onClick={() => void apply()} />
        <Button icon={RotateCcw} label={say.revert} disabled={text === scene} onClick={revert} />
      </div>
    </>
  );
}

export function TextDialog(): JSX.Element {
  const say = words.value.rules;
  const isFresh = useSignal(false);
  useEffect(() => {
    void send({ do: "save" }).then((saved) => {
      if (!saved) return;
      const { scene } = JSON.parse(saved) as Saved;
      if (draft.value?.scene !== scene) draft.value = { text: scene, scene };
      isFresh.value = true;
    });
  }, []);
  const shown = isFresh.value ? draft.value : undefined;
  return (
    <Dialog title={say.sceneText}>
      {shown && (shown.scene.length > LONGEST ? <p>{say.tooLong}</p> : <Editor {...shown} />)}
    </Dialog>
  );
}
