// Something that the engine says (include/carom/error.hpp). A plain text or number has no code.
export interface Message {
  code: string;
  text: string;
  arguments: Message[];
  options: string[];
}

export class Refusal extends Error {
  constructor(readonly reason: Message) {
    super(reason.text);
  }
}
