// One moment, as bridge/frame.cpp writes it.
import type { Explanation, Mass, Vec } from "./explanation";
import type { Message } from "./message";
import type { Membrane, Rules, Table, Walls } from "./rules";

export type { Mass, Vec };

// With neither, the start.
export interface Moment {
  time?: number;
  contact?: number;
}

export interface Bounds {
  min: Vec;
  max: Vec;
}

export interface Box extends Bounds {
  periodic: [boolean, boolean];
  wallVelocity: number[];
  swings: boolean; // it has a wall that is free or vibrates
  thermal: number[]; // kT, or 0
}

export interface Row {
  name: number;
  index: number;
  mass: Mass;
  radius: number;
  position: Vec;
  velocity: Vec;
  spin: number; // about the vertical
  momentum?: Vec;
  energy?: number;
}

export interface Histogram {
  top: number;
  beyond: number; // the share of the disks that are faster
  bars: number[];
  maxwell: number[];
}

export interface Estimate {
  value: number;
  error?: number; // one standard error
  status: "steady" | "too_short" | "correlated" | "drifting";
}

// Means from one time to another. A quantity that has no meaning in the scene is absent.
export type Means = { from: number; to: number } & Partial<
  Record<
    "temperature" | "pressure" | "compressibility" | "collision_rate" | "mean_free_path" | "area",
    Estimate
  >
>;

export interface Readings {
  now: Means;
  kept: Means[];
  history: Vec[]; // area and pressure
  ideal: number; // N kT
  temperature?: number; // at this moment
  packing?: number;
  work?: number; // this and the heat were given to the disks since the start
  heat?: number;
  notes: Message[];
  counts?: Count[];
}

// What the panel of measurements shows.
export interface Measured {
  frame: Frame;
  readings: Readings;
}

// Of one kind, against time. The last point is the present.
export interface Count {
  name: string;
  color: string;
  points: Vec[];
}

export interface Graphs {
  from: number;
  to: number;
  isTooBusy: boolean;
  curves: { index: number; points: Vec[] }[];
  total: Vec[];
}

export interface Frame {
  title: string;
  description: string;
  time: number;
  moment: Moment;
  busy: boolean; // on its way to another moment
  destination: Moment;
  gap?: number; // from this instant to the next
  isAtQuestion: boolean; // which is hidden, so the clock can go no further
  isEdited: boolean; // since its description was written
  observer: Vec; // the velocity from which those of the disks are seen
  furthest: number;
  until?: number;
  collisions: number;
  wallCollisions: number;
  instant: number; // how many contacts this instant holds
  trouble: Message | null;
  whySlow?: Message;
  foundNothing: boolean;
  changeTimes: number[];
  revision: number;
  canUndo: boolean;
  canRedo: boolean;
  canTrail: boolean;
  guides: Bounds & { serial: number; speed: number; mass: number; rate: number };
  world: {
    box?: Box;
    gravity: Vec;
    restitution: number;
    wallRestitution: number;
    thermostat?: number;
    table?: Table;
    hasSpin?: true;
  };
  sums: {
    mass: number;
    center?: Vec;
    kinetic: number;
    potential: number;
    momentum: Vec;
    momentumScale: number;
    onALine: boolean;
  };
  size: number;
  shapeCount: number;
  nextColor: string; // for disks that are added
  scaleColors: string[];
  defectColors: string[]; // of five, six and seven neighbours
  colorScale: Vec;
  disks: Float64Array;
  shapes: Shape[];
  trails: Float64Array;
  fingerprint?: string;
  momenta?: Vec[]; // by index
  rows?: Row[];
  rules?: Rules & { membranes: Membrane[]; walls: Walls };
  prediction?: { disk: number; points: Vec[]; rests: boolean }[];
  isAtRest?: true; // on a table, and for good
  histogram?: Histogram;
  readings?: Readings;
  graphs?: Graphs;
  question?: Explanation;
  explained?: number;
  explanation?: Explanation;
  notes?: Message[];
}

// The places of the numbers in Frame.disks and .trails. A colour is 0xRRGGBB.
export const DISK = { x: 0, y: 1, vx: 2, vy: 3, radius: 4, name: 5, own: 6, color: 7, stride: 8 } as const;
export const TRAIL = { x: 0, y: 1, age: 2, disk: 3, stride: 4 } as const;

export interface Disk {
  index: number;
  name: number;
  position: Vec;
  velocity: Vec;
  radius: number;
}

export function diskAt({ disks }: Frame, index: number): Disk {
  const at = index * DISK.stride;
  return {
    index,
    name: disks[at + DISK.name],
    position: [disks[at + DISK.x], disks[at + DISK.y]],
    velocity: [disks[at + DISK.vx], disks[at + DISK.vy]],
    radius: disks[at + DISK.radius],
  };
}

export function diskNamed(frame: Frame, name: number | undefined): Disk | undefined {
  for (let index = 0; name !== undefined && index < frame.size; index++) {
    if (frame.disks[index * DISK.stride + DISK.name] === name) return diskAt(frame, index);
  }
  return undefined;
}

// The disk whose rim is nearest, or that the point is deepest in. Each counts as at least `least` in radius.
export function diskNear(frame: Frame, [x, y]: Vec, least = 0): Disk & { gap: number } {
  let [nearest, gap] = [0, Infinity];
  for (let at = 0; at < frame.disks.length; at += DISK.stride) {
    const [dx, dy] = [frame.disks[at + DISK.x] - x, frame.disks[at + DISK.y] - y];
    const own = Math.sqrt(dx * dx + dy * dy) - Math.max(frame.disks[at + DISK.radius], least);
    if (own < gap) [nearest, gap] = [at / DISK.stride, own];
  }
  return { ...diskAt(frame, nearest), gap };
}

// As in carom/drawing.hpp, but an obstacle goes by its number.
const FORMS = ["disk", "ring", "line", "dashes", "hole", "thread", "dashed_line", "dashed_ring"] as const;
export const SHAPE_STRIDE = 11;
export type Shape = Record<"radius" | "light" | "dark" | "obstacle" | "wall" | "bond", number> &
  Record<"from" | "to", Vec> & { form: (typeof FORMS)[number] };

export function shapeAt(numbers: Float64Array, at: number): Shape {
  const [form, a, b, c, d, radius, light, dark, obstacle, wall, bond] = numbers.subarray(
    at,
    at + SHAPE_STRIDE,
  );
  return { form: FORMS[form], from: [a, b], to: [c, d], radius, light, dark, obstacle, wall, bond };
}
