// A WebAssembly module of the engine, behind plain calls (../../bridge/calls.hpp).
import { CannotGoOn, InputError, type Complaint, type Message } from "../errors.js";
import { blankVectorKernels } from "./vectors.js";

interface CommonExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  make_input_space(size: number): number;
  input_space(): number;
  reply_text(): number;
  reply_text_size(): number;
  reply_numbers(): number;
  reply_numbers_size(): number;
}

/** Where each column of a table lies among a reply's numbers. */
export type Places = Record<string, [begin: number, end: number]>;
export type Columns<Name extends string> = Record<Name, Float64Array>;

export function columnsAt<Name extends string>(places: Places, numbers: Float64Array): Columns<Name> {
  const columns = Object.entries(places).map(([name, place]) => [name, numbers.subarray(...place)]);
  return Object.fromEntries(columns) as Columns<Name>;
}

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

// Memory can grow in any call, so a view of it is made after the calls that give its place.
export class Bridge<Exports> {
  readonly exports: Exports & CommonExports;

  constructor(code: Uint8Array<ArrayBuffer>, hasVectors = WebAssembly.validate(code)) {
    if (!hasVectors) blankVectorKernels(code);
    // The C library asks for a system. It gets one with no files and no environment, where every call returns 0.
    const system = new Proxy({}, { get: () => () => 0 });
    const imports = {
      env: system,
      wasi_snapshot_preview1: system,
      page: { has_vectors: () => Number(hasVectors) },
    };
    const instance = new WebAssembly.Instance(new WebAssembly.Module(code), imports);
    this.exports = instance.exports as unknown as Exports & CommonExports;
    this.exports._initialize();
  }

  /** Sets the input of the next call to these bytes, one part after another. */
  send(...parts: ArrayBufferView[]): void {
    this.check(this.exports.make_input_space(parts.reduce((sum, part) => sum + part.byteLength, 0)));
    let at = this.exports.input_space();
    const memory = new Uint8Array(this.exports.memory.buffer);
    for (const { buffer, byteOffset, byteLength } of parts) {
      memory.set(new Uint8Array(buffer, byteOffset, byteLength), at);
      at += byteLength;
    }
  }

  /** Takes what a call has returned, and throws the engine's error if that is 0. */
  check(result: number): number {
    if (result !== 0) return result;
    const error = JSON.parse(this.text()) as Complaint & { name: string; reason: Message };
    throw new (error.name === "CannotGoOn" ? CannotGoOn : InputError)(error.reason, error);
  }

  text(): string {
    const { exports } = this;
    const [at, size] = [exports.reply_text(), exports.reply_text_size()];
    return new TextDecoder().decode(new Uint8Array(exports.memory.buffer, at, size));
  }

  numbers(): Float64Array<ArrayBuffer> {
    const { exports } = this;
    const [at, size] = [exports.reply_numbers(), exports.reply_numbers_size()];
    return new Float64Array(exports.memory.buffer, at, size).slice();
  }
}
