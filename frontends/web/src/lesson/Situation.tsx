// Two disks at the moment of contact, with what is given of them: as a picture and as a table.
import type { JSX } from "preact";
import { TableHead } from "../controls/inputs";
import { fastest, isAlongX, namesOf, type Explanation } from "../engine/explanation";
import type { Vec } from "../engine/frame";
import { Arrows } from "../explain/Arrows";
import type { Arrow } from "../explain/figure";
import { around, minus, norm, plus, roundStep, snapTo, times, unit } from "../stage/geometry";
import { words } from "../text/language";
import { formatNumber, formatVector, tidy } from "../text/numbers";
import { headed, withUnit } from "../text/units";

const WIDTH = 380;
const REACH = 76; // between the centres
const LANE = 54;

interface Props {
  of: Explanation;
  colors?: string[];
  guesses?: (Vec | undefined)[]; // for each disk whose velocity is asked for
  showsAfter?: boolean;
  onDrag?: (index: number, velocity: Vec) => void;
}

export function velocityText(of: Explanation, velocity: Vec): string {
  return isAlongX(of) ? formatNumber(tidy(velocity[0], fastest(of))) : formatVector(velocity, fastest(of));
}

export function Sketch({ of, colors = [], guesses = [], showsAfter, onDrag }: Props): JSX.Element {
  const isFlat = isAlongX(of);
  const height = isFlat ? 236 : 330;
  const middle: Vec = [WIDTH / 2, isFlat ? 116 : height / 2];
  const onScreen = ([x, y]: Vec, scale: number): Vec => [x * scale, -y * scale];
  const centers = [-0.5, 0.5].map((share) => plus(middle, onScreen(unit(of.P), share * REACH)));
  const radii = of.bodies.map(({ radius }) => Math.max((REACH * radius) / norm(of.P), 4));
  const scale = (isFlat ? 132 : 84) / fastest(of);
  // On a line each arrow has a lane: those before above the disks, and those after below.
  const tail = (i: number, way: number): Vec =>
    plus(centers[i], [0, isFlat ? way * (LANE + 34 * (way < 0 ? 1 - i : i)) : 0]);
  const arrow = (role: Arrow["role"], i: number, velocity: Vec): Arrow => {
    const way = onScreen(velocity, scale);
    // In the plane a disk's velocity before comes up to it from behind, which leaves the front free.
    const behind = role === "before" && !isFlat ? plus(way, times(unit(way), radii[i] + 3)) : times(way, 0);
    const from = minus(tail(i, role === "before" ? -1 : 1), behind);
    const name = {
      letters: "V",
      below: namesOf(of)[i],
      prime: role !== "before",
      isZero: norm(velocity) * scale < 1e-6,
    };
    return { role, from, to: plus(from, way), name };
  };
  const arrows = of.bodies.flatMap(({ before, after }, i) => {
    const guess = guesses[i];
    return [
      arrow("before", i, before.velocity),
      ...(guess?.every(Number.isFinite) && !showsAfter ? [arrow("change", i, guess)] : []),
      ...(showsAfter ? [arrow("after", i, after.velocity)] : []),
    ];
  });
  const drag = (i: number, event: JSX.TargetedPointerEvent<SVGCircleElement>): void => {
    const svg = event.currentTarget.ownerSVGElement;
    if (!svg || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      svg.getScreenCTM()?.inverse(),
    );
    const step = roundStep(fastest(of) / 60);
    const [vx, vy] = onScreen(minus([x, y], tail(i, 1)), 1 / scale).map((part) => snapTo(part, step) + 0);
    onDrag?.(i, [vx, isFlat ? 0 : vy]);
  };
  const drawn = arrows.filter(({ name }) => isFlat || !name.isZero);
  const rims = centers.flatMap((center, i) =>
    [-1, 1].map((side) => plus(center, [side * radii[i], side * radii[i]])),
  );
  const { min, max } = around([...rims, ...drawn.flatMap(({ from, to }) => [from, to])]);
  // With nothing to drag, the picture is no larger than what it shows.
  const viewBox = guesses.some(Boolean)
    ? [0, 0, WIDTH, height]
    : [...minus(min, [50, 28]), ...plus(minus(max, min), [100, 44])];
  return (
    <svg class="sketch" viewBox={viewBox.join(" ")} role="img" aria-label={words.value.diagram}>
      <polyline
        class="axis"
        points={[-9, 9].map((far) => plus(middle, onScreen(unit(of.P), far * REACH))).join(" ")}
      />
      {centers.map(([x, y], i) => {
        const [across, down] = times(
          onScreen(unit(of.P), i ? 1 : -1),
          isFlat || !guesses[i] ? 0 : 0.72 * radii[i],
        );
        return (
          <g key={i} style={{ color: colors[i] }}>
            <circle class="body" cx={x} cy={y} r={radii[i]} />
            <text class="number" x={x + across} y={y + down + 5}>
              {namesOf(of)[i]}
            </text>
          </g>
        );
      })}
      <Arrows arrows={drawn} avoid={centers} />
      {guesses.map((guess, i) => {
        if (!guess) return null;
        const isGiven = guess.every(Number.isFinite);
        const [x, y] = plus(tail(i, 1), isGiven ? onScreen(guess, scale) : [0, 0]);
        return (
          (onDrag || isGiven) && (
            <circle
              key={i}
              class={onDrag ? "handle" : "guess"}
              cx={x}
              cy={y}
              r={onDrag ? 15 : 5}
              onTouchStart={(event) => event.preventDefault()} // or the page would scroll
              onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
              onPointerMove={(event) => drag(i, event)}
            />
          )
        );
      })}
    </svg>
  );
}

// `after` says for each disk whether its velocity after the collision is given too.
export function Givens({ of, after = [] }: { of: Explanation; after?: boolean[] }): JSX.Element {
  const say = words.value;
  const showsAfter = after.includes(true);
  const titles = [headed(say.fields.mass, "mass"), headed(say.velocityBefore, "velocity")];
  return (
    <>
      <table class="balance givens">
        <TableHead titles={["", ...titles, ...(showsAfter ? [say.after] : [])]} />
        <tbody>
          {of.bodies.map((body, i) => (
            <tr key={i}>
              <th scope="row">{say.diskNumber(Number(namesOf(of)[i]))}</th>
              <td>{formatNumber(body.mass)}</td>
              <td>{velocityText(of, body.before.velocity)}</td>
              {showsAfter && <td>{after[i] ? velocityText(of, body.after.velocity) : "?"}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hint">
        {say.restitutionIs(formatNumber(of.restitution))}
        <br />
        {isAlongX(of)
          ? say.rightIsPositive
          : say.offsetIs(of.first, Number(of.second), withUnit(formatVector(of.P), "length"))}
      </p>
    </>
  );
}
