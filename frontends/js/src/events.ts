import { columnsAt, type Places } from "./bridge/bridge.js";
import type { Spin, Vec } from "./explanation.js";

/** One side of an event. For a wall or an obstacle, it is the point of contact. */
export interface Party {
  position: Vec;
  mass: number;
  velocityBefore: Vec;
  velocityAfter: Vec;
  spinBefore: Spin;
  spinAfter: Spin;
}

/** A collision, or another event of a disk. Of `second`, `wall` and `obstacle`, one at most says what it met. */
export interface SceneEvent {
  time: number;
  // prettier-ignore
  type: "disk" | "wall" | "obstacle" | "well" | "bond" | "anchor" | "absorber" | "source" | "thermostat" | "timer" | "table";
  /** The number of a disk; of two, the lower. */
  first: number;
  second: number | null;
  /** "left", "right", "bottom", "top", or "divider 0". */
  wall: string | null;
  /** Its number, which is its place in the scene's list until one is added or removed. */
  obstacle: number | null;
  reaction: number | null;
  /** The same for all contacts that were taken together, and 0 for one that was not. */
  group: number;
  /** From the first centre to the second; at a surface, the unit normal into it. */
  offset: Vec;
  parties: [Party, Party];
}

export interface EventsText {
  columns: Places;
  types: SceneEvent["type"][];
  walls: string[];
}

export function unpackEvents({ columns, types, walls }: EventsText, numbers: Float64Array): SceneEvent[] {
  const all = columnsAt<string>(columns, numbers);
  const partyOf = (side: number): ((row: number) => Party) => {
    const [mass, x, y] = ["m", "x", "y"].map((name) => all[name + side]);
    const [before, after] = ["before", "after"].map((when) =>
      ["vx", "vy", "wx", "wy", "wz"].map((name) => all[`${name}${side}_${when}`]),
    );
    return (row) => ({
      position: [x[row], y[row]],
      mass: mass[row],
      velocityBefore: [before[0][row], before[1][row]],
      velocityAfter: [after[0][row], after[1][row]],
      spinBefore: [before[2][row], before[3][row], before[4][row]],
      spinAfter: [after[2][row], after[3][row], after[4][row]],
    });
  };
  const [one, two] = [partyOf(1), partyOf(2)];
  const orNull = (number: number): number | null => (number < 0 ? null : number);
  const wallName = (wall: number): string | null =>
    wall < 0 ? null : (walls[wall] ?? `divider ${wall - walls.length}`);
  return Array.from(all.time, (time, row) => ({
    time,
    type: types[all.type[row]],
    first: all.first[row],
    second: orNull(all.second[row]),
    wall: wallName(all.wall[row]),
    obstacle: orNull(all.obstacle[row]),
    reaction: orNull(all.reaction[row]),
    group: all.group[row],
    offset: [all.px[row], all.py[row]],
    parties: [one(row), two(row)],
  }));
}
