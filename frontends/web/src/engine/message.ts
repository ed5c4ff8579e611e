import type { Message } from "../../../js/src/errors";

export type { Message };

// One of the page's own, which text/ words in either language.
export function pageMessage(code: string, ...texts: string[]): Message {
  return {
    code,
    text: code,
    arguments: texts.map((text) => ({ code: "", text, arguments: [], options: [] })),
    options: [],
  };
}
