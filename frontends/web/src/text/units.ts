// The names of a scene's units, if it has been given any. They are names alone: no number is converted.
import { viewing } from "../state/view";

const { units } = viewing;

export type Dimension = "length" | "mass" | "time" | "velocity" | "momentum" | "energy";

export function unitOf(dimension: Dimension): string {
  if (!units.value) return "";
  const [length, mass, time] = units.value;
  const energy = units.value.join() === "m,kg,s" ? "J" : `${mass}·${length}²/${time}²`;
  return { length, mass, time, velocity: `${length}/${time}`, momentum: `${mass}·${length}/${time}`, energy }[
    dimension
  ];
}

export const withUnit = (number: string, dimension: Dimension): string =>
  `${number} ${unitOf(dimension)}`.trim();
export const headed = (title: string, dimension: Dimension): string =>
  units.value ? `${title} (${unitOf(dimension)})` : title;
