// How a scene is shown and played. Each choice is a part of the document.
import { computed } from "@preact/signals";
import { SWITCHES, type ViewChoices } from "./contents";
import { amend, viewChoice } from "./document";
import { frame } from "./store";

export interface Setting<Value> {
  readonly value: Value;
  set(value: Value): void;
}

export const FLAT_OUT = 1e5;
export const SPEEDS = [0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 10, 30, 100, FLAT_OUT];

// Where the document says nothing. The engine chooses the arrows and the trails to suit each scene.
export const USUAL_VIEW = {
  ...Object.fromEntries(SWITCHES.map((name) => [name, false])),
  color: "own",
  speed: 1,
  graph: "vx",
  units: undefined,
  axes: ["area", "pressure"],
  plot: "",
} as ViewChoices;

function setting<Name extends keyof ViewChoices>(name: Name): Setting<ViewChoices[Name]> {
  const chosen = viewChoice(name);
  return {
    get value() {
      return chosen.value ?? USUAL_VIEW[name];
    },
    set: (value) => amend({ view: { [name]: value } }),
  };
}

export const viewing = Object.fromEntries(
  Object.keys(USUAL_VIEW).map((name) => [name, setting(name as keyof ViewChoices)]),
) as { [Name in keyof ViewChoices]: Setting<ViewChoices[Name]> };

export const presentView = (): ViewChoices =>
  Object.fromEntries(
    Object.entries(viewing).map(([name, { value }]) => [name, value]),
  ) as unknown as ViewChoices;

// The lock holds only while the disks are on one line.
export const lineLock = computed(() => viewing.line.value && frame.value?.sums.onALine === true);
