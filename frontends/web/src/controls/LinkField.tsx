import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { copy } from "../share/files";
import { complain } from "../state/notice";
import { words } from "../text/language";
import { Button } from "./buttons";

interface Props {
  label: string;
  link: string;
  fresh?: () => Promise<string>; // if the one on show may be a keystroke behind
}

export function LinkField({ label, link, fresh }: Props): JSX.Element {
  const say = words.value;
  const [copied, setCopied] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const copyIt = async (): Promise<void> => {
    const text = fresh ? await fresh() : link;
    if (await copy(text, field.current)) setCopied(text);
    else complain(say.copyByHand);
  };
  return (
    <div class="link">
      <label>
        {label}
        <input
          ref={field}
          type="text"
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <Button
        class="primary"
        icon={copied === link ? Check : Copy}
        label={copied === link ? say.copied : say.copy}
        onClick={() => void copyIt().catch(complain)}
      />
    </div>
  );
}
