// The package's own module (../../bridge/package). It is unpacked when first needed, and without waiting, so that
// neither a page nor a bundler has anything to fetch or to set up.
import packed from "carom:package-engine";
import { decompress } from "fzstd";
import { Bridge } from "./bridge.js";

type Call = (handle: number) => number;
export type DiskArray = "positions" | "velocities" | "spins" | "radii" | "masses" | "numbers";
type Scalar = "time" | "size" | "collisions" | "wall_collisions" | "logged";

interface Exports extends Record<
  DiskArray | Scalar | "sums" | "ask" | "copy_simulation" | "free_simulation",
  Call
> {
  open_simulation(requestSize: number): number;
  run_slice(handle: number, from: number, duration: number, effort: number, logs: number): number;
  change_many(handle: number, areImpulses: number, values: number, disks: number): number;
  forget_events(handle: number): void;
  collide(...numbers: number[]): number;
  examples(): number;
}

let bridge: Bridge<Exports> | undefined;

function unpack(): Uint8Array<ArrayBuffer> {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return decompress(bytes) as Uint8Array<ArrayBuffer>;
}

export const engine = (): Bridge<Exports> => (bridge ??= new Bridge(unpack()));
