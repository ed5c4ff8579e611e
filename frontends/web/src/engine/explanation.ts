// What the page asks of an explanation.
import type { Explanation, Side } from "../../../js/src/explanation";

export type * from "../../../js/src/explanation";

// The subscripts in formulas: the disks' own numbers, and w for a wall or an obstacle.
export const namesOf = (of: Explanation): [string, string] => [
  String(of.first),
  of.with === "disk" ? String(of.second) : "w",
];

// Whether the second body gives way: it is a disk or a free wall.
export const hasTwoMasses = (of: Explanation): boolean =>
  of.with === "disk" || of.bodies[1].mass !== "infinite";

export const isAlongX = (of: Explanation): boolean => of.on_a_line && of.line.direction[1] === 0;

// Each body before the collision and after it.
export const sidesOf = ({ bodies }: Explanation): Side[] =>
  bodies.flatMap(({ before, after }) => [before, after]);

export const fastest = (of: Explanation): number =>
  Math.max(...sidesOf(of).map(({ velocity }) => Math.hypot(...velocity)));
