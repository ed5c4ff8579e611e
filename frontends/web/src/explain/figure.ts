// The arrows that explain a collision, placed in the scene's coordinates.
import { fastest, namesOf, type Explanation } from "../engine/explanation";
import type { Bounds, Vec } from "../engine/frame";
import { around, minus, norm, plus, sizeOf, times, unit } from "../stage/geometry";

export type Role = "p" | "before" | "part" | "change" | "after";

export interface Name {
  letters: string;
  below?: string;
  prime?: boolean;
  isZero?: boolean;
}

export interface Arrow {
  role: Role;
  from: Vec;
  to: Vec;
  name: Name;
}

export interface Figure {
  disks: { center: Vec; radius: number }[];
  lines: [Vec, Vec][]; // the line of centres, and any that lead from a disk to its arrows
  arrows: Arrow[];
  mirror?: [Vec, Vec]; // in which each velocity is reflected, as seen from the centre of mass
}

// An arrow shorter than this share of the longest would be only a head.
const SHORTEST = 0.02;

export function figureOf(explanation: Explanation, extent: Bounds, isComoving = false): Figure {
  const { bodies, P } = explanation;
  const isPair = explanation.with === "disk";
  const along = unit(P);
  const reach = Math.max(bodies[0].radius + bodies[1].radius, 0) || sizeOf(extent) / 20;
  // Across a periodic edge, the second disk is drawn where its image touches the first.
  const centers = [bodies[0].position, plus(bodies[0].position, isPair ? P : times(along, reach))];
  const longest = reach * (explanation.on_a_line ? 0.75 : isPair ? 1.25 : 2.2);
  const scaled = (velocity: Vec): Vec => times(velocity, longest / fastest(explanation) || 0);

  const arrows: Arrow[] = [{ role: "p", from: centers[0], to: centers[1], name: { letters: "P" } }];
  const leaders: [Vec, Vec][] = [];
  const add = (role: Role, from: Vec, way: Vec, name: Name): void => {
    if (norm(way) > SHORTEST * longest) arrows.push({ role, from, to: plus(from, way), name });
    else if (explanation.on_a_line && norm(way) < 1e-12 * longest)
      arrows.push({ role, from, to: from, name: { ...name, isZero: true } });
  };
  bodies.slice(0, isPair ? 2 : 1).forEach(({ before, after }, i) => {
    const [center, below] = [centers[i], namesOf(explanation)[i]];
    const [velocity, next] = [scaled(before.velocity), scaled(after.velocity)];
    if (explanation.on_a_line) {
      // They would all lie on one another, so each gets a lane: each disk's on a side of its own.
      const [x, y] = explanation.line.direction;
      const top = Math.max(bodies[0].radius, bodies[1].radius, reach / 2);
      const lane = (n: number): Vec =>
        plus(center, times([-y, x], (i ? -1 : 1) * (top + reach * 0.17 * (i ? n : 4 - n))));
      leaders.push([center, lane(i ? 3 : 1)]);
      add("before", lane(1), velocity, { letters: "V", below });
      add("change", plus(lane(2), velocity), minus(next, velocity), { letters: "ΔV", below });
      add("after", lane(3), next, { letters: "V", below, prime: true });
      return;
    }
    const part = scaled(before.along_part);
    add("part", center, part, { letters: "V", below: `${below}∥` });
    add("part", plus(center, part), scaled(before.across_part), { letters: "V", below: `${below}⊥` });
    add("before", center, velocity, { letters: "V", below });
    add("after", center, next, { letters: "V", below, prime: true });
    add("change", plus(center, velocity), minus(next, velocity), { letters: "ΔV", below });
  });
  const contact = plus(centers[0], times(along, bodies[0].radius));
  const across = times([-along[1], along[0]], 20 * reach);
  return {
    mirror: isComoving && isPair ? [minus(contact, across), plus(contact, across)] : undefined,
    disks: centers.slice(0, isPair ? 2 : 1).map((center, i) => ({ center, radius: bodies[i].radius })),
    lines: [
      [minus(centers[0], times(along, 20 * reach)), plus(centers[1], times(along, 20 * reach))],
      ...leaders,
    ],
    arrows,
  };
}

export function figureBounds({ disks, arrows }: Figure): Bounds {
  const corners = disks.flatMap(({ center, radius }) => [
    plus(center, [radius, radius]),
    minus(center, [radius, radius]),
  ]);
  return around([...corners, ...arrows.flatMap(({ from, to }) => [from, to])]);
}
