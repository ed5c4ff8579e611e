// What users pass, in the forms that the engine takes.
import { refuse } from "./errors.js";

/** JSON that also takes typed arrays, and `Infinity` for "infinite". It refuses what would be lost. */
export function toJson(value: unknown, field = ""): string {
  if (typeof value === "number") {
    if (value === Infinity && /(^|\.)((wall_)?(mass|friction)|wall_mass\.\w+)$/.test(field))
      return '"infinite"';
    if (!Number.isFinite(value))
      refuse("not_finite", `${field} is ${value}, but must be a finite number.`, field);
    return Object.is(value, -0) ? "-0.0" : String(value);
  }
  if (typeof value === "bigint") return String(value);
  if (typeof value === "string" || typeof value === "boolean" || value === null) return JSON.stringify(value);
  if (typeof value !== "object" || value instanceof Map || value instanceof Set || value instanceof Promise) {
    const sort = value === undefined ? "undefined" : `a ${value.constructor.name}`;
    refuse(
      "not_json",
      `${field || "the scene"} is ${sort}, but must be a number, text, a list or an object.`,
      field,
    );
  }
  const prefix = field && `${field}.`;
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return `[${Array.from(value as ArrayLike<unknown>, (item, index) => toJson(item, prefix + index)).join()}]`;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${entries.map(([key, item]) => `${JSON.stringify(key)}:${toJson(item, prefix + key)}`).join()}}`;
}

/** Refuses a key that is not among the known ones, since a misspelt limit would be passed over in silence. */
export function checkKeys(options: unknown, known: readonly string[], example: string): void {
  if (typeof options !== "object" || options === null)
    refuse("not_options", `the options must be an object, such as ${example}.`);
  for (const key in options) {
    if (!known.includes(key))
      refuse("unknown_key", `there is no option "${key}". There are: ${known.join(", ")}.`, key);
  }
}

/** x0, y0, x1, …; or a list of pairs. */
export type Vectors = ArrayLike<number> | readonly ArrayLike<number>[];

export function flatten(vectors: Vectors, name: string): Float64Array {
  const items =
    vectors instanceof Float64Array ? [] : Array.from(vectors as ArrayLike<number | ArrayLike<number>>);
  const isPair = (item: unknown): item is ArrayLike<number> =>
    (item as ArrayLike<number> | null)?.length === 2;
  const numbers = items.every(isPair) ? items.flatMap((pair) => [pair[0], pair[1]]) : items;
  const flat = vectors instanceof Float64Array ? vectors : numbers;
  if (
    typeof vectors !== "object" ||
    flat.length % 2 !== 0 ||
    numbers.some((item) => typeof item !== "number")
  )
    refuse("not_vectors", `${name} must be x0, y0, x1, y1 and so on, or a list of pairs.`, name);
  return flat instanceof Float64Array ? flat : Float64Array.from(flat as number[]);
}

export function diskNumbers(disks: ArrayLike<number>): Uint32Array {
  const numbers = Uint32Array.from(disks);
  if (typeof disks !== "object" || numbers.some((number, index) => number !== disks[index]))
    refuse("not_disks", "disks must list the numbers of disks, such as [0, 2].", "disks");
  return numbers;
}
