// The JSON of `carom explain --json`.
export type Vec = [x: number, y: number];
export type Mass = number | "infinite";

export interface Side {
  velocity: Vec;
  along: number;
  along_part: Vec;
  across_part: Vec;
  momentum: Vec | null;
  energy: number | null;
}

export interface Body {
  position: Vec;
  radius: number;
  mass: Mass;
  change_by_rule: Vec;
  before: Side;
  after: Side;
}

export type Spin = [x: number, y: number, z: number];

// A vector across the normal has its level part first, and then its vertical one.
export interface Friction {
  coefficient: Mass;
  tangential_restitution: number;
  inertia: number;
  normal_impulse: number;
  slip: Vec;
  to_grip: number;
  impulse: Vec;
  changes: [Vec, Vec];
  spins_before: [Spin, Spin];
  spins_after: [Spin, Spin];
}

export interface GroupContact {
  first: number;
  second: number | string;
  closing: number;
  impulse: number;
  friction: number;
}

export interface Explanation {
  friction?: Friction;
  group?: GroupContact[];
  time: number;
  first: number;
  second: number | string;
  with: "disk" | "wall" | "obstacle";
  P: Vec;
  P_squared: number;
  v1r: number;
  v2r: number;
  v_tmp: number;
  dV1: Vec;
  dV2: Vec;
  restitution: number;
  factor: number;
  on_a_line: boolean;
  line: { direction: Vec; before: Vec; v_tmp: number; change: Vec; after: Vec };
  bodies: [Body, Body];
  before: { momentum: Vec; energy: number };
  after: { momentum: Vec; energy: number };
}
