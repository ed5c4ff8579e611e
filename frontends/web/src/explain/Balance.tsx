// Momentum and energy before and after, as a table and tip to tail.
import type { JSX } from "preact";
import type { Explanation, Side } from "../engine/explanation";
import type { Vec } from "../engine/frame";
import { around, distance, fit, norm, plus, times, toScreen } from "../stage/geometry";
import { words } from "../text/language";
import { formatNumber, formatVector, tidy } from "../text/numbers";
import { Arrows } from "./Arrows";
import type { Arrow } from "./figure";

const sides = ({ bodies }: Explanation): Side[] => bodies.flatMap(({ before, after }) => [before, after]);

export function BalanceTable({ of }: { of: Explanation }): JSX.Element {
  const say = words.value;
  const bodies = of.bodies.slice(0, of.with === "disk" ? 2 : 1);
  const [speed, momentum] = (["velocity", "momentum"] as const).map((key) =>
    Math.max(...sides(of).map((side) => norm(side[key] ?? [0, 0]))),
  );
  const isAlongX = of.on_a_line && of.line.direction[1] === 0;
  const pair = (value: Vec | null, scale: number): string =>
    !value ? "–" : isAlongX ? formatNumber(tidy(value[0], scale)) : formatVector(value, scale);
  const energy = ({ energy }: { energy: number | null }): string =>
    energy === null ? "–" : formatNumber(tidy(energy, of.before.energy));
  const groups: [string, (side: Side) => string, string[]?][] = [
    [say.velocity, (side) => pair(side.velocity, speed)],
    [
      say.momentum,
      (side) => pair(side.momentum, momentum),
      [of.before, of.after].map((sum) => pair(sum.momentum, momentum)),
    ],
    [say.energy, energy, [of.before, of.after].map(energy)],
  ];
  return (
    <table class="balance" aria-label={say.beforeAndAfter}>
      <thead>
        <tr>
          <td />
          <th scope="col">{say.before}</th>
          <th scope="col">{say.after}</th>
        </tr>
      </thead>
      {groups.map(([title, show, totals]) => (
        <tbody key={title}>
          <tr>
            <th scope="rowgroup" colSpan={3}>
              {title}
            </th>
          </tr>
          {bodies.map(({ before, after }, i) => (
            <tr key={i}>
              <th scope="row">{i + 1}</th>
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
  const [p1, q1, p2, q2] = sides(of).map((side) => side.momentum);
  if (!p1 || !q1 || !p2 || !q2) return null;
  const longest = Math.max(...[p1, q1, p2, q2].map(norm));
  // On a line the arrows would hide one another, so each gets a lane.
  const [x, y] = of.line.direction;
  const lane = (n: number, point: Vec): Vec =>
    plus(point, times([y, -x], of.on_a_line ? 0.17 * n * longest : 0));
  const all: Arrow[] = [
    { role: "p", from: lane(2, [0, 0]), to: lane(2, of.before.momentum), name: { letters: "p" } },
    { role: "before", from: lane(0, [0, 0]), to: lane(0, p1), name: { letters: "p", below: "1" } },
    { role: "before", from: lane(1, p1), to: lane(1, plus(p1, p2)), name: { letters: "p", below: "2" } },
    {
      role: "after",
      from: lane(3, [0, 0]),
      to: lane(3, q1),
      name: { letters: "p", below: "1", prime: true },
    },
    {
      role: "after",
      from: lane(4, q1),
      to: lane(4, plus(q1, q2)),
      name: { letters: "p", below: "2", prime: true },
    },
  ];
  const view = {
    ...fit(around(all.flatMap(({ from, to }) => [from, to])), SIZE, 30),
    width: SIZE[0],
    height: SIZE[1],
  };
  const arrows = all
    .map((arrow) => ({ ...arrow, from: toScreen(view, arrow.from), to: toScreen(view, arrow.to) }))
    .filter(({ from, to }) => distance(from, to) > 2);
  return (
    <figure class="tip-to-tail">
      <svg viewBox={`0 0 ${SIZE.join(" ")}`} role="img" aria-label={words.value.tipToTail}>
        <Arrows arrows={arrows} />
      </svg>
      <figcaption>{words.value.tipToTail}</figcaption>
    </figure>
  );
}
