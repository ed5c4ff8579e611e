// The applet's WebAssembly module (bridge/entry_points.cpp), on the package's bridge.
import { Bridge, utf8 } from "../../../js/src/bridge/bridge";
import type { Answer } from "./protocol";

interface Exports {
  answer(requestSize: number): number;
  work(): number;
  found_nothing(): number;
}

export interface Module {
  // Throws an InputError with the engine's message.
  ask(request: object, file?: Uint8Array): Answer;
  // Goes a little way towards the goal, and says whether there is more to do.
  work(): boolean;
  foundNothing(): boolean;
}

export function loadModule(code: Uint8Array<ArrayBuffer>, hasVectors?: boolean): Module {
  const bridge = new Bridge<Exports>(code, hasVectors);
  return {
    ask(request, file = new Uint8Array()) {
      const json = utf8(JSON.stringify(request));
      bridge.send(json, file);
      bridge.check(bridge.exports.answer(json.length));
      return { text: bridge.text(), numbers: bridge.numbers() };
    },
    work: () => bridge.exports.work() !== 0,
    foundNothing: () => bridge.exports.found_nothing() !== 0,
  };
}
