// An engine in a worker, as promises. A refusal rejects with the engine's message.
import workerScript from "carom:worker";
import { DISK, SHAPE_STRIDE, shapeAt, type Frame } from "./frame";
import { pageMessage, Refusal, type Message } from "./message";
import type { FrameText, FromWorker, Play, Request, ToWorker, Wishes } from "./protocol";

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

  async frame(wishes: Wishes, play?: Play): Promise<Frame> {
    const { text, numbers, foundNothing = false } = await this.send({ id: ++this.lastId, wishes, play });
    const frame = JSON.parse(text) as FrameText;
    const disksEnd = frame.size * DISK.stride;
    return {
      ...frame,
      foundNothing,
      disks: numbers.subarray(0, disksEnd),
      shapes: Array.from({ length: frame.shapeCount }, (_, i) =>
        shapeAt(numbers, disksEnd + i * SHAPE_STRIDE),
      ),
      trails: numbers.subarray(disksEnd + frame.shapeCount * SHAPE_STRIDE),
    };
  }

  private send(message: ToWorker): Promise<Answered> {
    if (this.failure) return Promise.reject(new Refusal(this.failure));
    return new Promise((resolve, reject) => {
      this.waiting.set(message.id, (answer) => {
        if (!("error" in answer)) resolve(answer);
        else reject(new Refusal(answer.error));
      });
      this.worker.postMessage(message);
    });
  }
}
