// What the engine has measured, as bridge/readings.cpp writes it.
import type { Vec } from "./explanation";
import type { Message } from "./message";

export interface Estimate {
  value: number;
  error?: number; // one standard error
  status: "steady" | "too_short" | "correlated" | "drifting";
}

// Means from one time to another, each under its place in the summary of `carom run --json`, such as
// "pressure" or "surfaces.membrane.force_x". A quantity that has no meaning in the scene is absent.
export interface Means {
  from: number;
  to: number;
  [path: string]: Estimate | number | undefined;
}

export function meanAt(means: Means, path: string): Estimate | undefined {
  const found = means[path];
  return typeof found === "object" ? found : undefined;
}

// The summary has a wall's pressure twice, and this gives only the path that goes with the wall.
export function pathsOf(means: Means): string[] {
  const isRepeated = (path: string): boolean =>
    path.startsWith("pressure_") && `surfaces.${path.slice("pressure_".length)}.pressure` in means;
  return Object.keys(means).filter((path) => meanAt(means, path) && !isRepeated(path));
}

// "kinds.A.temperature" is the temperature of A, among the kinds. A user's name may have points in it.
export function partsOfPath(path: string): { group: string; owner: string; quantity: string } {
  const [first, last] = [path.indexOf("."), path.lastIndexOf(".")];
  if (first < 0) return { group: "", owner: "", quantity: path };
  return { group: path.slice(0, first), owner: path.slice(first + 1, last), quantity: path.slice(last + 1) };
}

// Of one kind, against time. Each count holds until the next, and the last is the present one.
export interface Count {
  name: string; // empty for all disks, in a scene without kinds
  color: string;
  points: Vec[];
}

// Some of the disks, at this moment.
export interface GasPart {
  of: "kind" | "side" | "compartment";
  name: string;
  side?: "left" | "right" | "inside" | "outside";
  disks: number;
  temperature?: number;
}

export interface Readings {
  now: Means;
  kept: Means[];
  history: Vec[]; // area and pressure
  ideal: number; // N kT
  temperature?: number; // at this moment
  packing?: number;
  parts: GasPart[];
  work?: number; // this and the heat were given to the disks since the start
  heat?: number;
  cycles?: { count: number; work: number }; // an engine's whole ones, and the mean work that the gas did in one
  notes: Message[];
  counts?: Count[];
}

export interface Plot {
  labels: [x: string, y: string];
  isLogarithmic: [x: boolean, y: boolean];
  curves: {
    label: string;
    style: "line" | "dots" | "theory" | "specks";
    color: string;
    points: [x: number, y: number, error: number][];
  }[];
}

// Those that the scene could have, as "measurement/title". The rest is about the one that was asked for.
export interface Plots {
  offered: string[];
  plot?: Plot;
  means?: Means;
  isBehind?: boolean; // it has not reached the present yet
  refusal?: Message;
}
