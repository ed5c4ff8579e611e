// What lies under the pointer.
import { wallEnds } from "../../../js/src/drawing/view";
import { diskNear, type Disk, type Frame, type Shape, type Vec } from "../engine/frame";
import { selected } from "../state/store";
import { viewing } from "../state/view";
import { around, distance, distanceToSegment, toScene, type View } from "./geometry";
import { disksWithHandles, velocityHandle } from "./paint_marks";

export type Hit =
  | { on: "velocity" | "disk"; disk: Disk }
  | { on: "obstacle"; number: number }
  | { on: "string"; bond: number }
  | { on: "source" | "divider"; index: number }
  | { on: "wall"; wall: number }
  | { on: "corner" };

// A disk too small to aim at can be picked from `slack` pixels away.
function diskHit(view: View, frame: Frame, point: Vec, slack: number): Hit | undefined {
  const disk = diskNear(frame, point, slack / view.scale);
  return disk.gap < 0 ? { on: "disk", disk } : undefined;
}

function hitOn({ obstacle, bond, source, divider }: Shape): Hit | undefined {
  if (obstacle >= 0) return { on: "obstacle", number: obstacle };
  if (bond >= 0) return { on: "string", bond };
  if (source >= 0) return { on: "source", index: source };
  return divider >= 0 ? { on: "divider", index: divider } : undefined;
}

function fixtureHit(frame: Frame, point: Vec, slack: number): Hit | undefined {
  let [nearest, least]: [Hit | undefined, number] = [undefined, slack];
  for (const shape of frame.shapes) {
    const outside = distanceToSegment(point, shape.from, shape.to) - shape.radius;
    const gap = shape.form.endsWith("ring") ? Math.abs(outside) : Math.max(outside, 0);
    const hit = gap <= least ? hitOn(shape) : undefined;
    if (hit) [nearest, least] = [hit, gap];
  }
  // A source is drawn as a frame, and its inside counts too.
  const sides = frame.shapes.filter(({ source }) => source >= 0);
  const isAround = (_: Shape, first: number): boolean => {
    const { min, max } = around(sides.slice(first, first + 4).map(({ from }) => from));
    return first % 4 === 0 && point.every((part, axis) => part >= min[axis] && part <= max[axis]);
  };
  const source = sides.find(isAround);
  return nearest ?? (source && hitOn(source));
}

function boxHit(view: View, { world }: Frame, pointer: Vec, slack: number): Hit | undefined {
  if (!world.box) return undefined;
  const walls = wallEnds(view, world.box, slack * 0.75);
  if (distance(pointer, wallEnds(view, world.box, 2)[1][1]) < 1.3 * slack) return { on: "corner" };
  const wall = walls.findIndex(([from, to]) => distanceToSegment(pointer, from, to) < slack);
  return wall < 0 ? undefined : { on: "wall", wall };
}

export function hitAt(view: View, frame: Frame, pointer: Vec, slack: number): Hit | undefined {
  const handled = disksWithHandles(frame, viewing.arrows.value, selected.value).find(
    (disk) => distance(velocityHandle(view, frame, disk), pointer) < slack + 2,
  );
  if (handled) return { on: "velocity", disk: handled };
  const point = toScene(view, pointer);
  const [disk, fixture] = [diskHit(view, frame, point, 0), fixtureHit(frame, point, slack / view.scale)];
  // Small disks pass over a membrane, or come out of a source, too often to be what a click there means.
  const isPassing = disk?.on === "disk" && disk.disk.radius * view.scale < slack && fixture?.on !== "string";
  return (
    boxHit(view, frame, pointer, slack) ??
    (isPassing || fixture?.on === "source" ? fixture : undefined) ??
    disk ??
    fixture ??
    diskHit(view, frame, point, slack)
  );
}
