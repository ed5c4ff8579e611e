// Momentum and energy before and after, as a table and tip to tail.
import type { JSX } from "preact";
import { TableHead } from "../controls/inputs";
import { hasTwoMasses, isAlongX, namesOf, sidesOf, type Explanation, type Side } from "../engine/explanation";
import type { Vec } from "../engine/frame";
import { around, distance, norm, plus, times, toScreen, viewOf } from "../stage/geometry";
import { words } from "../text/language";
import { formatNumber, formatVector, tidy } from "../text/numbers";
import { headed } from "../text/units";
import { Arrows } from "./Arrows";
import type { Arrow } from "./figure";

export function BalanceTable({ of }: { of: Explanation }): JSX.Element {
  const say = words.value;
  const bodies = of.bodies.slice(0, hasTwoMasses(of) ? 2 : 1);
  const [speed, momentum] = (["velocity", "momentum"] as const).map((key) =>
    Math.max(...sidesOf(of).map((side) => norm(side[key] ?? [0, 0]))),
  );
  const pair = (value: Vec | null, scale: number): string =>
    !value ? "–" : isAlongX(of) ? formatNumber(tidy(value[0], scale)) : formatVector(value, scale);
  const energy = ({ energy }: { energy: number | null }): string =>
    energy === null ? "–" : formatNumber(tidy(energy, of.before.energy));
  const groups: [string, (side: Side) => string, string[]?][] = [
    [headed(say.velocity, "velocity"), (side) => pair(side.velocity, speed)],
    [
      headed(say.momentum, "momentum"),
      (side) => pair(side.momentum, momentum),
      [of.before, of.after].map((sum) => pair(sum.momentum, momentum)),
    ],
    [headed(say.energy, "energy"), energy, [of.before, of.after].map(energy)],
  ];
  return (
    <table class="balance" aria-label={say.beforeAndAfter}>
      <TableHead titles={["", say.before, say.after]} />
      {groups.map(([title, show, totals]) => (
        <tbody key={title}>
          <tr>
            <th scope="rowgroup" colSpan={3}>
              {title}
            </th>
          </tr>
          {bodies.map(({ before, after }, i) => (
            <tr key={i}>
              <th scope="row">{say.diskNumber(Number(namesOf(of)[i]))}</th>
              <td>{show(before)}</td>
              <td>{show(after)}</td>
            </tr>
          ))}
          {totals && bodies.length > 1 && (
            <tr class="total">
              <th scope="row">{say.total}</th>
              <td>{totals[0]}</td>
              <td>{totals[1]}</td>
            </tr>
          )}
        </tbody>
      ))}
    </table>
  );
}

const SIZE: Vec = [380, 250];

export function TipToTail({ of }: { of: Explanation }): JSX.Element | null {
  const [p1, q1, p2, q2] = sidesOf(of).map((side) => side.momentum);
  if (!p1 || !q1 || !p2 || !q2) return null;
  const longest = Math.max(...[p1, q1, p2, q2].map(norm));
  // On a line the arrows would hide one another, so each gets a lane.
  const [x, y] = of.line.direction;
  const lane = (n: number, point: Vec): Vec =>
    plus(point, times([y, -x], of.on_a_line ? 0.17 * n * longest : 0));
  const inLane = (n: number, role: Arrow["role"], from: Vec, to: Vec, below?: string): Arrow => ({
    role,
    from: lane(n, from),
    to: lane(n, to),
    name: { letters: "p", below, prime: role === "after" },
  });
  const [first, second] = namesOf(of);
  const all = [
    inLane(2, "p", [0, 0], of.before.momentum),
    inLane(0, "before", [0, 0], p1, first),
    inLane(1, "before", p1, plus(p1, p2), second),
    inLane(3, "after", [0, 0], q1, first),
    inLane(4, "after", q1, plus(q1, q2), second),
  ];
  const view = viewOf(around(all.flatMap(({ from, to }) => [from, to])), SIZE, 30);
  const arrows = all
    .map((arrow) => ({ ...arrow, from: toScreen(view, arrow.from), to: toScreen(view, arrow.to) }))
    .filter(({ from, to }) => distance(from, to) > 2);
  return (
    <figure class="tip-to-tail">
      <svg viewBox={`0 0 ${SIZE.join(" ")}`} role="img" aria-label={words.value.tipToTail}>
        <Arrows arrows={arrows} />
      </svg>
      <figcaption class="hint">{words.value.tipToTail}</figcaption>
    </figure>
  );
}
