import { FileCode, FileJson, Sheet, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { LinkField } from "../controls/LinkField";
import { LessonForm } from "../lesson/LessonForm";
import { askedCollision, draft } from "../lesson/writing";
import { follow } from "../share/arrival";
import { addressOf, presentFragment, saveCollisions, savePage, saveScene } from "../share/files";
import { pending } from "../state/connection";
import { edit, newGesture } from "../state/editing";
import { home, role } from "../state/lesson";
import { complain } from "../state/notice";
import { readable } from "../state/store";
import { translated, words } from "../text/language";
import { Dialog, openDialog } from "./Dialog";

// Chromium opens no longer address.
const LONGEST_LINK = 2_000_000;

export function ShareDialog(): JSX.Element {
  const say = words.value;
  const { title = "", description = "", revision } = readable.value ?? {};
  const [texts, setTexts] = useState({ title, description });
  const [link, setLink] = useState("");
  const gesture = useMemo(newGesture, []);
  // Requests are answered in order, so whatever is asked next has every letter typed so far.
  const type = (key: keyof typeof texts, text: string): void => {
    setTexts({ ...texts, [key]: text });
    void edit({ edit: "retitle", ...texts, [key]: text }, gesture);
  };
  const freshLink = async (): Promise<string> => addressOf(await presentFragment());
  useEffect(() => {
    let isLatest = true;
    freshLink().then((fresh) => isLatest && setLink(fresh), complain);
    return () => (isLatest = false);
  }, [revision, draft.value, draft.value.hides.length && askedCollision.value]);
  const tryOut = async (): Promise<void> => {
    if (await follow(await presentFragment(), complain, home.value?.isOwn ?? true))
      openDialog.value = undefined;
  };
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
            value={translated(texts[key])}
            onInput={(event) => type(key, event.currentTarget.value)}
          />
        </label>
      ))}
      {role.value !== "problem" && <LessonForm onTry={() => void tryOut().catch(complain)} />}
      {link.length > LONGEST_LINK ? (
        <p class="note">{say.linkTooLong}</p>
      ) : (
        <>
          <LinkField label={say.link} link={link} fresh={freshLink} />
          <p class="hint">{location.protocol.startsWith("http") ? say.linkHint : say.localLinkHint}</p>
        </>
      )}
      <div class="saves">
        {saves.map(([Icon, [name, hint], save]) => (
          <button key={name} type="button" onClick={() => void save().catch(complain)}>
            <Icon size={22} aria-hidden />
            <strong>{name}</strong>
            <span class="hint">{hint}</span>
          </button>
        ))}
      </div>
      {pending.value > 0 && <p class="message late">{say.working}</p>}
    </Dialog>
  );
}
