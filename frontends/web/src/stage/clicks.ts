// What a click does to the thing that it lands on.
import { WALLS } from "../engine/rules";
import { removeItem } from "../rules/editing";
import { during, engine, send } from "../state/connection";
import { changes, edit, removeDisk } from "../state/editing";
import { showTab } from "../state/screen";
import { frame, probed } from "../state/store";
import type { Hit } from "./hit";

export function erase(hit: Hit | undefined): void {
  if (hit && "disk" in hit) removeDisk(hit.disk.name);
  if (hit?.on === "obstacle") void edit(changes({ remove_obstacle: hit.number }));
  if (hit?.on === "string") void edit({ edit: "cut_string", bond: hit.bond });
  if (hit?.on === "source") removeItem("sources", hit.index);
  if (hit?.on === "divider") void edit({ edit: "set_divider", index: hit.index });
}

// The name of a wall or a divider, or the number of an obstacle.
function surfaceAt(hit: Hit | undefined): string | number | undefined {
  if (hit?.on === "obstacle") return hit.number;
  if (hit?.on === "divider") return `divider ${hit.index}`;
  return hit?.on === "wall" && !frame.value?.world.box?.periodic[hit.wall >> 1] ? WALLS[hit.wall] : undefined;
}

// Shows the force and the pressure on a surface. Obstacles without a name are measured all together, so one
// that is clicked is given a name.
export async function probe(hit: Hit | undefined): Promise<void> {
  const surface = surfaceAt(hit);
  probed.value = surface;
  if (surface !== undefined) showTab("measure");
  if (typeof surface !== "number") return;
  await during(async () => {
    const { probedName } = await engine.frame({ probed: surface });
    if (!probedName) await send({ do: "name_obstacle", obstacle: surface });
  });
}
