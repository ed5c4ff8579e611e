// One moment, as bridge/frame.cpp writes it.
import type { Explanation } from "./explanation";
import type { Message } from "./message";

export type Vec = [x: number, y: number];
export type Mass = number | "infinite";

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
  thermal: boolean[];
}

export interface Row {
  name: number;
  index: number;
  mass: Mass;
  radius: number;
  position: Vec;
  velocity: Vec;
  momentum?: Vec;
  energy?: number;
}

export interface Histogram {
  top: number;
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
}

export interface Frame {
  title: string;
  description: string;
  time: number;
  moment: Moment;
  busy: boolean; // on its way to another moment
  furthest: number;
  until?: number;
  collisions: number;
  wallCollisions: number;
  instant: number; // how many contacts this instant holds
  trouble: Message | null;
  foundNothing: boolean;
  changeTimes: number[];
  revision: number;
  canUndo: boolean;
  canRedo: boolean;
  canTrail: boolean;
  guides: Bounds & { serial: number; speed: number; mass: number; rate: number };
  world: { box?: Box; gravity: Vec; restitution: number; wallRestitution: number };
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
  obstacleCount: number;
  colors: string[];
  colorScale: Vec;
  disks: Float64Array;
  obstacles: Float64Array;
  trails: Float64Array;
  fingerprint?: string;
  momenta?: Vec[]; // by index
  rows?: Row[];
  histogram?: Histogram;
  readings?: Readings;
  explained?: number;
  explanation?: Explanation;
  notes?: Message[];
}

// The places of the numbers in Frame.disks, .obstacles and .trails.
export const DISK = { x: 0, y: 1, vx: 2, vy: 3, radius: 4, name: 5, look: 6, shade: 7, stride: 8 } as const;
export const OBSTACLE = { shape: 0, number: 1, values: 2, stride: 6 } as const;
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

export function diskNear(frame: Frame, [x, y]: Vec): Disk {
  let [nearest, least] = [0, Infinity];
  for (let at = 0; at < frame.disks.length; at += DISK.stride) {
    const gap = Math.abs(frame.disks[at + DISK.x] - x) + Math.abs(frame.disks[at + DISK.y] - y);
    if (gap < least) [nearest, least] = [at / DISK.stride, gap];
  }
  return diskAt(frame, nearest);
}

export type Obstacle = { number: number } & (
  { shape: "segment"; from: Vec; to: Vec } | { shape: "circle" | "ring"; center: Vec; radius: number }
);

export function obstaclesOf({ obstacles, obstacleCount }: Frame): Obstacle[] {
  return Array.from({ length: obstacleCount }, (_, index): Obstacle => {
    const at = index * OBSTACLE.stride;
    const [shape, number] = [obstacles[at + OBSTACLE.shape], obstacles[at + OBSTACLE.number]];
    const [a, b, c, d] = obstacles.subarray(at + OBSTACLE.values, at + OBSTACLE.stride);
    return shape === 0
      ? { number, shape: "segment", from: [a, b], to: [c, d] }
      : { number, shape: shape === 1 ? "circle" : "ring", center: [a, b], radius: c };
  });
}
