/** Something that the engine says (include/carom/error.hpp). A plain text or number has no code. */
export interface Message {
  code: string;
  text: string;
  arguments: Message[];
  options: string[];
}

/** What a program can test of an error, since the wording may change. */
export interface Complaint {
  /** Names the complaint, such as "not_positive". */
  code: string;
  /** The numbers and texts in it. */
  arguments: (number | string)[];
  /** The part of the scene at fault, such as "disks.3.mass", or empty. */
  field: string;
}

export class CaromError extends Error implements Complaint {
  readonly code: string;
  readonly arguments: (number | string)[];
  readonly field: string;

  constructor(
    /** The message in its parts, for wording it in another language. */
    readonly reason: Message,
    complaint: Partial<Complaint> = {},
  ) {
    super(reason.text);
    this.code = complaint.code ?? reason.code;
    this.arguments = complaint.arguments ?? reason.arguments.map(({ text }) => text);
    this.field = complaint.field ?? "";
  }
}

/** Bad input. The message says where, what, and what to do, and nothing has been changed. */
export class InputError extends CaromError {
  override readonly name = "InputError";
}

/** The disks are jammed or crushed, or the collision that is waited for never comes. */
export class CannotGoOn extends CaromError {
  override readonly name = "CannotGoOn";
}

export function refuse(code: string, text: string, field = ""): never {
  throw new InputError({ code, text, arguments: [], options: [] }, { field });
}
