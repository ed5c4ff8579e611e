// The part of an address after "#" (docs/applet.md, "Links").
import type { Moment } from "../engine/frame";
import { COLORS, GRAPHED, type Problem, type Saved } from "../engine/protocol";
import { fromBase64, pipe } from "../engine/streams";
import { LOCKS, problemSource, RESULTS, type Lesson, type Source } from "../state/lesson";
import { sceneSource } from "../state/opening";
import { SPEEDS, type Units } from "../state/store";
import { SWITCH_NAMES, type ViewChoices } from "../state/view";
import { words } from "../text/language";

const MOST_UNPACKED_BYTES = 256e6;
// After the packed JSON, to which it means nothing. It says that the link ends in "&end" unless it was cut.
const END_FOLLOWS = "\t";
const SCENE_PARTS = ["scene", "z", "example", "practice"];
const OTHER_PARTS =
  "until contact start edits warmups show color speed graph units lesson grade problem end".split(" ");

async function pack(text: string): Promise<string> {
  const bytes = await pipe(text, new CompressionStream("deflate"));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(text: string): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_UNPACKED_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    return await pipe(
      fromBase64(text.replaceAll("-", "+").replaceAll("_", "/")),
      new DecompressionStream("deflate"),
      limit,
    );
  } catch {
    throw new Error(words.value.damagedLink);
  }
}

const listed = (name: string, items: readonly (string | number)[] = []): string[] =>
  items.length ? [`${name}=${items.map(encodeURIComponent).join()}`] : [];

export async function writeFragment(saved: Saved, view: ViewChoices, lesson?: Lesson): Promise<string> {
  const { time, contact } = saved.moment;
  return [
    `z=${await pack(saved.scene + END_FOLLOWS)}`,
    contact !== undefined ? `contact=${contact}` : time === undefined ? "start" : listed("until", [time])[0],
    ...listed("edits", saved.edits),
    ...listed("warmups", saved.warmups),
    `show=${view.show?.join() ?? ""}`,
    ...(view.color === "own" ? [] : [`color=${view.color}`]),
    ...(view.speed === 1 ? [] : [`speed=${view.speed}`]),
    ...(view.graph === "vx" ? [] : [`graph=${view.graph}`]),
    ...listed("units", view.units),
    ...(lesson ? [`lesson=${await pack(JSON.stringify(lesson))}`] : []),
    "end",
  ].join("&");
}

// The set comes last, so that a link which is cut short names none.
export const problemFragment = ({ set, grade, number }: Problem): string =>
  `grade=${grade}&problem=${number}&practice=${set}&end`;

// Mail writes & as in HTML, or encodes the whole link once more, and a sentence may end right after it.
function fieldsOf(fragment: string): URLSearchParams {
  const fields = new URLSearchParams(
    fragment.replace(/&(amp;)+/g, "&").replace(/(&end|&start)[.,;:!)>\]]+$/, "$1"),
  );
  const names = [...fields.keys()];
  const isEncodedTwice = names.length === 1 && /[=&]/.test(names[0]);
  if (isEncodedTwice) return fieldsOf(names[0]);
  const hasEncodedEquals = names.some((name) => name.includes("="));
  return hasEncodedEquals
    ? new URLSearchParams([...fields].map(([name, value]) => (value ? [name, value] : splitOnce(name))))
    : fields;
}

function splitOnce(text: string): string[] {
  const [name, ...rest] = text.split("=");
  return [name, rest.join("=")];
}

function numbersIn(fields: URLSearchParams, name: string): number[] | undefined {
  return fields
    .get(name)
    ?.split(",")
    .map((item) => {
      const text = item.replace(/e /i, "e+").trim(); // a bare "+" was read as a space
      if (!text || !Number.isFinite(Number(text))) throw new Error(words.value.notANumberIn(name));
      return Number(text);
    });
}

function numberIn(fields: URLSearchParams, name: string): number | undefined {
  const numbers = numbersIn(fields, name);
  if (numbers && numbers.length > 1) throw new Error(words.value.notANumberIn(name));
  return numbers?.[0];
}

function readMoment(fields: URLSearchParams): Moment | undefined {
  if (fields.has("contact")) return { contact: numberIn(fields, "contact") };
  if (fields.has("until")) return { time: numberIn(fields, "until") };
  return fields.has("start") ? {} : undefined;
}

function readView(fields: URLSearchParams): ViewChoices {
  const among = <T>(name: string, choices: readonly T[]): T | undefined =>
    choices.find((choice) => String(choice) === fields.get(name));
  const [shown, units] = ["show", "units"].map((name) => fields.get(name)?.split(","));
  const view: ViewChoices = {
    show: shown && SWITCH_NAMES.filter((name) => shown.includes(name)),
    color: among("color", COLORS),
    speed: among("speed", SPEEDS),
    graph: among("graph", GRAPHED),
    units: units?.length === 3 ? (units as Units) : undefined,
  };
  return Object.fromEntries(Object.entries(view).filter(([, value]) => value !== undefined));
}

async function readLesson(packed: string): Promise<Lesson> {
  const text = new TextDecoder().decode(await unpack(packed));
  try {
    const { instructions, collision, hides, locks } = JSON.parse(text) as Lesson;
    return {
      instructions: instructions.trim(),
      collision,
      hides: RESULTS.filter((result) => hides.includes(result)),
      locks: LOCKS.filter((lock) => locks.includes(lock)),
    };
  } catch {
    throw new Error(words.value.damagedLink);
  }
}

async function readScene(fields: URLSearchParams): Promise<Source> {
  const [scene, packed, example] = SCENE_PARTS.map((name) => fields.get(name));
  if (scene !== null) return sceneSource("link", scene);
  if (example !== null) return { name: example, example: true };
  if (packed === null) throw new Error(words.value.damagedLink);
  return { name: "link", bytes: await unpack(packed) };
}

export interface Link {
  source: Source;
  doubt?: string; // why it may not be what was sent
}

// Nothing, for an empty fragment. Throws for a damaged one.
export async function readFragment(fragment: string): Promise<Link | undefined> {
  if (!fragment) return undefined;
  const fields = fieldsOf(fragment);
  const set = numberIn(fields, "practice");
  let source: Source;
  if (set === undefined) {
    const lesson = fields.get("lesson");
    source = {
      ...(await readScene(fields)),
      moment: readMoment(fields),
      edits: numbersIn(fields, "edits"),
      warmups: numbersIn(fields, "warmups"),
      view: readView(fields),
      lesson: lesson === null ? undefined : await readLesson(lesson),
    };
  } else {
    source = problemSource({
      set,
      grade: numberIn(fields, "grade") ?? 1,
      number: numberIn(fields, "problem") ?? 1,
    });
  }
  const promisesEnd = source.problem
    ? fields.has("problem")
    : fields.has("z") && source.bytes?.at(-1) === END_FOLLOWS.charCodeAt(0);
  if (promisesEnd && !fields.has("end")) return { source, doubt: words.value.linkCutShort };
  const unknown = [...fields.keys()].find(
    (name) => !SCENE_PARTS.includes(name) && !OTHER_PARTS.includes(name),
  );
  return { source, doubt: unknown === undefined ? undefined : words.value.unknownPart(unknown.slice(0, 40)) };
}
