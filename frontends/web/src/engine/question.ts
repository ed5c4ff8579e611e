// A collision that a pupil is to predict (src/editing/questions/question.hpp).
import type { Vec } from "./explanation";

export interface Prediction {
  first?: Vec; // the velocities after
  second?: Vec;
  energy?: number;
}

export interface PupilsAnswer extends Prediction {
  dragged?: { first?: boolean; second?: boolean };
}

// Until it has an answer, the clock stops short of the collision.
export interface Question {
  collision: number; // between disks, from 1; 0 for none
  answer?: PupilsAnswer;
}

export interface Verdict {
  right: Partial<Record<keyof Prediction, boolean>>;
  expected: Required<Prediction>;
  leavesOutFriction: boolean;
  step?: number; // the first that went wrong
  slip?: "along" | "sign" | "stuck" | "elastic" | "across" | "not_divided" | "components" | "group";
  keepsMomentum?: boolean;
}
