// Named arrows in SVG. Each name goes to the freest place beside its arrow.
import type { JSX } from "preact";
import type { Vec } from "../engine/frame";
import { distance, distanceToSegment, minus, plus, times, unit } from "../stage/geometry";
import type { Arrow } from "./figure";

const LABEL_GAP = 17;
const HEADS = { p: 22, part: 10, before: 14, change: 14, after: 14 };

// Places of the first choice come first.
function placesBeside({ from, to, role, name }: Arrow): Vec[] {
  if (name.isZero) return [-1, 1].map((side) => plus(from, [40 * side, 0]));
  const way = minus(to, from);
  const [x, y] = unit(way);
  const gap = LABEL_GAP + 5 * Math.abs(y);
  const sides = [0.5, 0.68, 0.32, 0.85].flatMap((share) =>
    [1, -1].map((side) => plus(plus(from, times(way, share)), times([y, -x], side * gap))),
  );
  const ahead = plus(to, times([x, y], LABEL_GAP + 5 * Math.abs(x)));
  return role === "before" || role === "after" ? [...sides.slice(2, 4), ahead, ...sides] : [...sides, ahead];
}

function placeLabels(arrows: Arrow[], avoid: Vec[]): Vec[] {
  const taken = [...avoid];
  const room = (place: Vec, own: Arrow): number =>
    Math.min(
      LABEL_GAP + 6,
      ...arrows.filter((arrow) => arrow !== own).map(({ from, to }) => distanceToSegment(place, from, to)),
      ...taken.map((other) => distance(place, other) - 14),
    );
  return arrows.map((arrow) => {
    const best = placesBeside(arrow).reduce((a, b) => (room(b, arrow) > room(a, arrow) + 1 ? b : a));
    taken.push(best);
    return best;
  });
}

function Shaft({ arrow: { from, to, role, name } }: { arrow: Arrow }): JSX.Element {
  if (name.isZero) return <circle class={`arrow ${role}`} cx={from[0]} cy={from[1]} r={4} />;
  const [x, y] = times(unit(minus(to, from)), Math.min(HEADS[role], 0.7 * distance(from, to)));
  const neck = minus(to, [x, y]);
  const head = [to, plus(neck, [-y * 0.38, x * 0.38]), plus(neck, [y * 0.38, -x * 0.38])];
  return (
    <g class={`arrow ${role}`}>
      <line x1={from[0]} y1={from[1]} x2={neck[0]} y2={neck[1]} />
      <polygon points={head.join(" ")} />
    </g>
  );
}

// The arrows are in pixels.
export function Arrows({ arrows, avoid = [] }: { arrows: Arrow[]; avoid?: Vec[] }): JSX.Element {
  const places = placeLabels(arrows, avoid);
  return (
    <>
      {arrows.map((arrow, i) => (
        <Shaft key={i} arrow={arrow} />
      ))}
      {arrows.map(({ role, name }, i) => (
        <text key={i} class={`name ${role}`} x={places[i][0]} y={places[i][1] + 5}>
          {name.letters}
          <tspan dy="4" class="below">
            {name.below}
          </tspan>
          {name.prime && (
            <tspan dy="-4" dx="-0.25em">
              ′
            </tspan>
          )}
          {name.isZero && (
            <tspan dy={name.prime ? 0 : -4} class="value">
              {" = 0"}
            </tspan>
          )}
        </text>
      ))}
    </>
  );
}
