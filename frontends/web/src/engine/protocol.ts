// What the page asks of the engine. bridge/session.cpp answers.
import type { Frame, Moment, Vec } from "./frame";
import type { Message } from "./message";

export type StopAt = "nothing" | "any_contact" | "two_disks";
export type ColorBy = "own" | "speed" | "mass" | "order";
export type Wall = "left" | "right" | "bottom" | "top";
export type Edges = "walls" | "periodic" | "none";
export type Shape = { segment: [Vec, Vec] } | { circle: { center: Vec; radius: number } };

// As in a scene's "changes".
export type Action =
  | { gravity: Vec }
  | { restitution: number }
  | { wall_restitution: number }
  | { scale_velocities: number }
  | { add_obstacle: Shape }
  | { remove_obstacle: number };

export type DiskFields = Partial<Record<"x" | "y" | "vx" | "vy" | "radius", number>> & {
  mass?: number | "infinite";
};

export type Edit =
  | { edit: "add_disk"; position: Vec; color: string; on_line: boolean }
  | { edit: "move_disk"; disk: number; position: Vec; from?: Vec; on_line: boolean }
  | ({ edit: "set_disk"; disk: number } & DiskFields)
  | { edit: "remove_disk"; disk: number }
  | { edit: "line_up" | "start_here" }
  | { edit: "changes"; scene: { changes: (Action & { time: 0 })[] } }
  | { edit: "push_wall"; wall: Wall; to: number }
  | ({ edit: "resize_box" } & Partial<Record<Wall, number>>)
  | { edit: "set_edges"; edges: Edges }
  | { edit: "hold_temperature"; on: boolean }
  | { edit: "add_gas"; disks: number; coverage: number; speed: number; color: string }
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
}

export type Request =
  | { do: "open"; name: string; example?: true; moment?: Moment; reading?: Reading }
  | { do: "measure_afresh" | "keep_point" | "clear_points" | "readings" }
  | ({ do: "edit"; gesture?: number } & Edit)
  | { do: "seek"; moment: Moment }
  | { do: "next" | "previous"; stopAt: StopAt }
  | { do: "collisions"; most: number }
  | { do: "halt" | "undo" | "redo" | "examples" | "save" };

// Which parts of a frame are wanted.
export interface Wishes {
  colorBy: ColorBy;
  trails: boolean;
  measure: boolean;
  still: boolean;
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

export type FromWorker = { id: number } & (
  (Answer & { foundNothing?: boolean }) | { error: Message | string }
);

export interface Saved {
  scene: string;
  moment: Moment;
}

export interface Example {
  name: string;
  title: string;
  description: string;
}

export type FrameText = Omit<Frame, "disks" | "shapes" | "trails" | "foundNothing">;
