import { Check, Copy, FileCode, FileJson, Sheet, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../controls/buttons";
import { presentMoment, saveCollisions, savePage, saveScene } from "../share/files";
import { writeFragment } from "../share/link";
import { edit } from "../state/editing";
import { complain } from "../state/notice";
import { readable } from "../state/store";
import { words } from "../text/language";
import { Dialog } from "./Dialog";

// Chromium opens no longer address.
const LONGEST_LINK = 2_000_000;

function Link({ revision }: { revision: number }): JSX.Element {
  const say = words.value;
  const [link, setLink] = useState("");
  const [copied, setCopied] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    presentMoment()
      .then(writeFragment)
      .then((fragment) => setLink(`${location.href.split("#")[0]}#${fragment}`), complain);
  }, [revision]);
  const copy = async (): Promise<void> => {
    field.current?.select(); // where the clipboard is barred, the user can copy it
    await navigator.clipboard.writeText(link);
    setCopied(link);
  };
  if (link.length > LONGEST_LINK) return <p class="note">{say.linkTooLong}</p>;
  return (
    <>
      <div class="link">
        <label>
          {say.link}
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
          disabled={!link}
          onClick={() => void copy().catch(() => undefined)}
        />
      </div>
      <p class="hint">{location.protocol.startsWith("http") ? say.linkHint : say.localLinkHint}</p>
    </>
  );
}

export function ShareDialog(): JSX.Element {
  const say = words.value;
  const { title = "", description = "", revision = 0 } = readable.value ?? {};
  const [texts, setTexts] = useState({ title, description });
  const retitle = (): void => void edit({ edit: "retitle", ...texts });
  const saves: [LucideIcon, string[], () => Promise<void>][] = [
    [FileCode, say.savePage, savePage],
    [FileJson, say.saveScene, saveScene],
    [Sheet, say.saveCollisions, saveCollisions],
  ];
  return (
    <Dialog title={say.share}>
      {(["title", "description"] as const).map((key) => (
        <label key={key}>
          {say[key]}
          <input
            type="text"
            value={texts[key]}
            onInput={(event) => setTexts({ ...texts, [key]: event.currentTarget.value })}
            onChange={retitle}
          />
        </label>
      ))}
      <Link revision={revision} />
      <div class="saves">
        {saves.map(([Icon, [name, hint], save]) => (
          <button key={name} type="button" onClick={() => void save().catch(complain)}>
            <Icon size={22} aria-hidden />
            <strong>{name}</strong>
            <span class="hint">{hint}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
