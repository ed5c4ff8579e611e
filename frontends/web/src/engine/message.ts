// Something that the engine says (include/carom/error.hpp). A plain text or number has no code.
export interface Message {
  code: string;
  text: string;
  arguments: Message[];
  options: string[];
}

// One of the page's own, which text/ words in either language.
export function pageMessage(code: string, ...texts: string[]): Message {
  return {
    code,
    text: code,
    arguments: texts.map((text) => ({ code: "", text, arguments: [], options: [] })),
    options: [],
  };
}

export class Refusal extends Error {
  constructor(readonly reason: Message) {
    super(reason.text);
  }
}
