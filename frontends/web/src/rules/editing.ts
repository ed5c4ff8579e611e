// Edits of the rules. Each is made from the rules as the one before left them, so that quick typing loses none.
import type { Frame } from "../engine/frame";
import type { Edit } from "../engine/protocol";
import type { Rules } from "../engine/rules";
import { engine } from "../state/connection";
import { edit } from "../state/editing";

export type Present = NonNullable<Frame["rules"]>;

export function editRules(editFor: (rules: Present) => Edit): void {
  void edit(async () => editFor((await engine.frame({ rules: true })).rules!));
}

export function setRules(update: (rules: Present) => Partial<Rules>): void {
  editRules((rules) => ({ edit: "set_rules", rules: update(rules) }));
}

type List = "kinds" | "pairs" | "reactions" | "sources";

export function setItem<Name extends List>(
  list: Name,
  index: number,
  update: (item: Rules[Name][number]) => Partial<Rules[Name][number]>,
): void {
  setRules((rules) => ({
    [list]: rules[list].map((item, place) => (place === index ? { ...item, ...update(item) } : item)),
  }));
}

export function removeItem(list: List, index: number): void {
  setRules((rules) => ({ [list]: rules[list].toSpliced(index, 1) }));
}
