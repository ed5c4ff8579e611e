// A tab that was left open across an update holds its work in the form that release 0.1 kept.
import type { Saved } from "../engine/protocol";
import { SWITCHES, type Attempt, type Draft, type Source, type ViewChoices } from "../state/contents";
import { asTexts } from "../state/document";

type EarlierView = Partial<ViewChoices> & { show?: string[] };

interface Earlier {
  view?: EarlierView;
  example?: string;
  draft?: Draft;
  home?: Omit<Source, "view"> & { bytes?: Uint8Array; view?: EarlierView };
  isAtHome?: boolean;
  attempt?: Attempt;
}

const viewOf = ({ show, ...rest }: EarlierView = {}): Partial<ViewChoices> => ({
  ...rest,
  ...(show && Object.fromEntries(SWITCHES.map((name) => [name, show.includes(name)]))),
});

export function upgraded(stored: object): object {
  if ("attachments" in stored) return stored;
  const { view, example, draft, home, isAtHome, attempt, ...rest } = stored as Earlier &
    Partial<Pick<Saved, "scene">>;
  const { bytes, ...source } = home ?? { name: "" };
  const lesson = { ...source, text: bytes && new TextDecoder().decode(bytes), view: viewOf(home?.view) };
  const role = home?.problem ? "problem" : "lesson";
  const atHand = home?.problem ? { problem: home.problem } : home && { lesson };
  return {
    ...rest,
    question: isAtHome && home?.lesson?.hides.length ? { collision: home.lesson.collision } : undefined,
    ...asTexts({
      attachments: { example, draft, attempt, ...atHand, role: isAtHome ? role : undefined },
      view: viewOf(view),
    }),
  };
}
