// How a scene is shown and played. Links, saved pages and reloads keep it.
import { batch } from "@preact/signals";
import type { ColorBy, Graphed } from "../engine/protocol";
import * as store from "./store";

export const SWITCHES = {
  arrows: store.showArrows,
  momenta: store.showMomenta,
  trails: store.showTrails,
  centre: store.showCenter,
  comoving: store.comoving,
  line: store.lineLock,
  snap: store.snap,
  stops: store.stopAtContact,
  nowalls: store.skipWalls,
  ends: store.pausesAtEnd,
};
export type Switch = keyof typeof SWITCHES;
export const SWITCH_NAMES = Object.keys(SWITCHES) as Switch[];

export interface ViewChoices {
  show?: Switch[]; // the others are off
  color?: ColorBy;
  speed?: number;
  graph?: Graphed;
  units?: store.Units;
}

export function presentView(): ViewChoices {
  return {
    show: SWITCH_NAMES.filter((name) => SWITCHES[name].value),
    color: store.colorBy.value,
    speed: store.speed.value,
    graph: store.graphed.value,
    units: store.units.value,
  };
}

export function applyView({ show, color = "own", speed = 1, graph = "vx", units }: ViewChoices): void {
  batch(() => {
    if (show) for (const name of SWITCH_NAMES) SWITCHES[name].value = show.includes(name);
    store.colorBy.value = color;
    store.speed.value = speed;
    store.graphed.value = graph;
    store.units.value = units;
  });
}
