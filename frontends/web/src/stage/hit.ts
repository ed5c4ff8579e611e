// What lies under the pointer.
import { DISK, diskAt, obstaclesOf, type Disk, type Frame, type Vec } from "../engine/frame";
import { selected, showArrows } from "../state/store";
import { distance, distanceToSegment, toScene, type View } from "./geometry";
import { disksWithHandles, velocityHandle } from "./paint_marks";
import { wallEnds } from "./paint_world";

export type Hit =
  | { on: "velocity" | "disk"; disk: Disk }
  | { on: "obstacle"; number: number }
  | { on: "wall"; wall: number }
  | { on: "corner" };

// A disk too small to aim at can be picked from `slack` pixels away.
function diskHit(view: View, frame: Frame, [x, y]: Vec, slack: number): Hit | undefined {
  let [nearest, least] = [-1, Infinity];
  for (let at = 0; at < frame.disks.length; at += DISK.stride) {
    const [dx, dy] = [frame.disks[at + DISK.x] - x, frame.disks[at + DISK.y] - y];
    const gap = Math.sqrt(dx * dx + dy * dy) - Math.max(frame.disks[at + DISK.radius], slack / view.scale);
    if (gap < 0 && gap < least) [nearest, least] = [at / DISK.stride, gap];
  }
  return nearest < 0 ? undefined : { on: "disk", disk: diskAt(frame, nearest) };
}

function obstacleHit(frame: Frame, point: Vec, slack: number): Hit | undefined {
  const found = obstaclesOf(frame).findLast((obstacle) => {
    if (obstacle.shape === "segment") return distanceToSegment(point, obstacle.from, obstacle.to) < slack;
    const outside = distance(point, obstacle.center) - obstacle.radius;
    return (obstacle.shape === "ring" ? Math.abs(outside) : outside) < slack;
  });
  return found && { on: "obstacle", number: found.number };
}

function boxHit(view: View, { world }: Frame, pointer: Vec, slack: number): Hit | undefined {
  if (!world.box) return undefined;
  const walls = wallEnds(view, world.box, slack * 0.75);
  if (distance(pointer, wallEnds(view, world.box, 2)[1][1]) < 1.3 * slack) return { on: "corner" };
  const wall = walls.findIndex(([from, to]) => distanceToSegment(pointer, from, to) < slack);
  return wall < 0 ? undefined : { on: "wall", wall };
}

export function hitAt(view: View, frame: Frame, pointer: Vec, slack: number): Hit | undefined {
  const handled = disksWithHandles(frame, showArrows.value, selected.value).find(
    (disk) => distance(velocityHandle(view, frame, disk), pointer) < slack + 2,
  );
  if (handled) return { on: "velocity", disk: handled };
  const point = toScene(view, pointer);
  return (
    boxHit(view, frame, pointer, slack) ??
    diskHit(view, frame, point, 0) ??
    obstacleHit(frame, point, slack / view.scale) ??
    diskHit(view, frame, point, slack)
  );
}
