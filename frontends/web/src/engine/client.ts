// An engine in a worker, as promises. A refusal rejects with the engine's message.
import workerScript from "carom:worker";
import type { Frame } from "./frame";
import { InputError } from "../../../js/src/errors";
import { pageMessage, type Message } from "./message";
import type { FromWorker, Play, Request, ToWorker, Wishes } from "./protocol";
import { unpackFrame } from "./unpack";

const WORKER_ADDRESS = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));

type Answered = Exclude<FromWorker, { error: unknown }>;

export class Engine {
  private readonly worker = new Worker(WORKER_ADDRESS);
  private readonly waiting = new Map<number, (message: FromWorker) => void>();
  private lastId = 0;
  private failure?: Message;

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      this.waiting.get(data.id)?.(data);
      this.waiting.delete(data.id);
    };
    this.worker.onerror = ({ message }) => {
      this.failure = pageMessage("engine_stopped", message || "?");
      for (const [id, answer] of this.waiting) answer({ id, error: this.failure });
    };
  }

  async ask(request: Request, file?: Uint8Array): Promise<string> {
    return (await this.send({ id: ++this.lastId, request, file })).text;
  }

  // With no wishes, only what every frame has.
  async frame(wishes: Partial<Wishes> = {}, play?: Play): Promise<Frame> {
    const all: Wishes = { colorBy: "own", trails: false, measure: false, still: false, ...wishes };
    const answer = await this.send({ id: ++this.lastId, wishes: all, play });
    return unpackFrame(answer, answer.foundNothing);
  }

  private send(message: ToWorker): Promise<Answered> {
    if (this.failure) return Promise.reject(new InputError(this.failure));
    return new Promise((resolve, reject) => {
      this.waiting.set(message.id, (answer) => {
        if (!("error" in answer)) resolve(answer);
        else reject(new InputError(answer.error));
      });
      this.worker.postMessage(message);
    });
  }
}
