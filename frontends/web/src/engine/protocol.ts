// What the page asks of the engine. bridge/session.cpp answers.
import type { Frame, Means, Moment, Vec } from "./frame";
import type { Message } from "./message";
import type { PassRule, Rules, Wall, Walls } from "./rules";

export type StopAt = "nothing" | "any_contact" | "two_disks";
export const COLORS = ["own", "speed", "mass", "order", "neighbours"] as const;
export type ColorBy = (typeof COLORS)[number];
export const GRAPHED = ["x", "y", "vx", "vy", "px", "py", "energy"] as const;
export type Graphed = (typeof GRAPHED)[number];
export type Edges = "walls" | "periodic" | "none";
export type Shape = (
  { segment: [Vec, Vec] } | { arc: Vec[] } | { polygon: Vec[] } | { circle: { center: Vec; radius: number } }
) & {
  passes?: PassRule;
  absorbs?: true;
};

// As in a scene's "changes".
export type Action =
  | { gravity: Vec }
  | { restitution: number }
  | { wall_restitution: number }
  | { thermostat: { temperature: number } }
  | Partial<Pick<Rules, "stick" | "friction" | "wall_friction" | "tangential_restitution">>
  | Walls
  | { scale_velocities: number }
  | { add_obstacle: Shape }
  | { remove_obstacle: number };

export type DiskFields = Partial<Record<"x" | "y" | "vx" | "vy" | "radius" | "spin", number>> & {
  mass?: number | "infinite";
};

export interface Shot {
  disk: number;
  velocity: Vec;
  tip: Vec; // right of the centre and above it, in radii
}

export type Edit =
  | ({ edit: "strike" } & Shot)
  | { edit: "add_disk"; position: Vec; color: string; kind?: string; on_line: boolean }
  | { edit: "move_disk"; disk: number; position: Vec; from?: Vec; on_line: boolean }
  | ({ edit: "set_disk"; disk: number } & DiskFields)
  | { edit: "remove_disk"; disk: number }
  | { edit: "line_up" | "start_here" | "remove_thermostat" | "remove_table" }
  | { edit: "set_rules"; rules: Partial<Rules> }
  | { edit: "set_passes"; obstacle: number; passes: PassRule[] }
  | { edit: "rename_kind"; from: string; to: string }
  | { edit: "give_kind"; kind: string; min: Vec; max: Vec }
  | { edit: "add_string"; disk: number; other?: number; anchor?: Vec }
  | { edit: "cut_string"; bond: number }
  | { edit: "changes"; scene: { changes: (Action & { time: 0 })[] } }
  | { edit: "push_wall"; wall: Wall; to: number }
  | ({ edit: "resize_box"; squeeze?: boolean } & Partial<Record<Wall, number>>)
  | { edit: "add_divider"; mass: number }
  | { edit: "set_divider"; index: number; mass?: number } // without a mass it is removed
  | { edit: "set_edges"; edges: Edges }
  | { edit: "hold_temperature"; on: boolean }
  | { edit: "add_gas"; disks: number; coverage: number; speed: number; color: string; kind?: string }
  | { edit: "retitle"; title: string; description: string };

// What a file lacks, as the command line's options give it.
export interface Reading {
  radius?: number;
  mass?: number;
  frame?: number;
  box?: { min: Vec; max: Vec };
  periodic?: [boolean, boolean];
  columns?: string[];
  decimal?: "point" | "comma";
  separate?: boolean;
  temperature?: number;
  encoding?: string; // which the page sees to
}

// What an edit did besides what was asked.
export interface Effects {
  time?: number; // of the timed change that it became
  hasRestarted: boolean;
  dropped: number;
}

// Where the averages start again: at the times of the user's edits, and at counts of collisions.
export interface Marks {
  edits?: number[];
  warmups?: number[];
}

export interface Saved extends Marks {
  scene: string;
  moment: Moment;
  points?: Means[];
  isEdited?: boolean;
}

export interface History {
  undo: Saved[];
  redo: Saved[];
}

export interface Problem {
  set: number;
  grade: number;
  number: number;
}

export interface Prediction {
  first?: Vec; // the velocities after
  second?: Vec;
  energy?: number;
}

export interface Verdict {
  right: Partial<Record<keyof Prediction, boolean>>;
  step?: number; // the first that went wrong
  slip?: "along" | "sign" | "stuck" | "elastic" | "across" | "not_divided" | "components";
  keepsMomentum?: boolean;
}

export type Opening = Partial<Omit<Saved, "scene"> & History> & {
  name: string;
  example?: true;
  problem?: Problem;
  reading?: Reading;
  question?: { collision: number; isHidden: boolean };
};

export type Request =
  | ({ do: "open" } & Opening)
  | ({ do: "judge"; isRough: boolean } & Prediction)
  | { do: "hide"; isHidden: boolean }
  | { do: "worksheet"; problem: Problem; count: number }
  | { do: "delete_point"; index: number }
  | { do: "save"; withHistory?: boolean }
  | { do: "measure_afresh" | "keep_point" | "clear_points" | "readings" }
  | ({ do: "edit"; gesture?: number } & Edit)
  | { do: "seek"; moment: Moment }
  | { do: "next" | "previous"; stopAt: StopAt }
  | { do: "collisions"; most: number }
  | { do: "halt" | "undo" | "redo" | "examples" };

// Which parts of a frame are wanted.
export interface Wishes {
  colorBy: ColorBy;
  trails: boolean;
  measure: boolean;
  still: boolean;
  rules?: boolean;
  aim?: Shot; // whose paths are to be predicted
  comoving?: boolean; // velocities as seen from the centre of mass
  graph?: Graphed;
  selected?: number;
  explained?: number;
  momenta?: number; // if there are no more disks than this
  rows?: [first: number, count: number];
}

export interface Play {
  seconds: number; // at the scene's own rate
  stopAt: StopAt;
  notBeyond?: number;
}

export type ToWorker =
  { id: number; request: Request; file?: Uint8Array } | { id: number; wishes: Wishes; play?: Play };

export interface Answer {
  text: string;
  numbers: Float64Array<ArrayBuffer>;
}

export type FromWorker = { id: number } & ((Answer & { foundNothing?: boolean }) | { error: Message });

export interface Example {
  name: string;
  subject: string;
  title: string;
  description: string;
}

export type FrameText = Omit<Frame, "disks" | "shapes" | "trails" | "foundNothing">;
