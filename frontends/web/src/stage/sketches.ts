// The tools that draw something, from where a drag begins to where it ends.
import { diskNear, type Disk, type Frame, type Vec } from "../engine/frame";
import type { Obstacle } from "../engine/protocol";
import { setRules } from "../rules/editing";
import { edit, nextLooks, presentKind } from "../state/editing";
import { tell } from "../state/notice";
import type { Tool } from "../state/screen";
import { words } from "../text/language";
import { view } from "./camera";
import { distance, minus, roundStep, sizeOf, times } from "./geometry";
import { arrowTime, type Looks } from "./picture";

export interface Sketch {
  shape: NonNullable<Looks["sketch"]>["shape"];
  finish(from: Vec, to: Vec, frame: Frame): void;
}

const isClick = (from: Vec, to: Vec): boolean => distance(from, to) * view.value.scale < 5;

function diskUnder(frame: Frame, point: Vec): Disk | undefined {
  const disk = diskNear(frame, point, 9 / view.value.scale);
  return disk.gap < 0 ? disk : undefined;
}

// How near an end must be drawn to another thing, to be meant to touch it.
const joiningReach = (): number => 12 / view.value.scale;

export function drawObstacle(obstacle: Obstacle): void {
  void edit({ edit: "draw", obstacle, reach: joiningReach() });
}

// A click gives one of `usual` pixels.
function circleOf(center: Vec, to: Vec, usual: number): { center: Vec; radius: number } {
  return { center, radius: isClick(center, to) ? usual / view.value.scale : distance(center, to) };
}

function addSegment(from: Vec, to: Vec): void {
  if (!isClick(from, to)) drawObstacle({ segment: [from, to] });
}

function addMembrane(from: Vec, to: Vec): void {
  if (!isClick(from, to)) void edit({ edit: "draw_membrane", from, to, reach: joiningReach() });
}

function addString(from: Vec, to: Vec, frame: Frame): void {
  const [first, second] = [diskUnder(frame, from), diskUnder(frame, to)];
  const disk = first ?? second;
  if (!disk || first?.name === second?.name) return tell(words.value.toolHints.string);
  const end = first && second ? { other: second.name } : { anchor: first ? to : from };
  void edit({ edit: "add_string", disk: disk.name, ...end });
}

function addSource(position: Vec, to: Vec, frame: Frame): void {
  const velocity = times(minus(to, position), 1 / arrowTime(frame));
  const disk = {
    position,
    velocity,
    radius: roundStep(sizeOf(frame.guides) / 80),
    mass: frame.guides.mass,
    ...nextLooks(),
  };
  setRules(({ sources }) => ({ sources: [...sources, { disk, every: roundStep(frame.guides.rate / 2) }] }));
}

function giveKind(from: Vec, to: Vec, frame: Frame): void {
  const [kind, clicked] = [presentKind(), isClick(from, to) ? diskUnder(frame, to)?.position : undefined];
  const corner = (pick: typeof Math.min): Vec => clicked ?? [pick(from[0], to[0]), pick(from[1], to[1])];
  if (kind) void edit({ edit: "give_kind", kind, min: corner(Math.min), max: corner(Math.max) });
}

export const SKETCHES: Partial<Record<Tool, Sketch>> = {
  segment: { shape: "segment", finish: addSegment },
  membrane: { shape: "segment", finish: addMembrane },
  circle: { shape: "circle", finish: (from, to) => drawObstacle({ circle: circleOf(from, to, 12) }) },
  ring: { shape: "circle", finish: (from, to) => drawObstacle({ ring: circleOf(from, to, 80) }) },
  pocket: {
    shape: "circle",
    finish: (from, to) => drawObstacle({ circle: circleOf(from, to, 24), absorbs: true }),
  },
  string: { shape: "segment", finish: addString },
  source: { shape: "segment", finish: addSource },
  kind: { shape: "rectangle", finish: giveKind },
};
