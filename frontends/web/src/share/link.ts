// The part of an address after "#" (docs/applet.md, "Links").
import type { Moment } from "../engine/frame";
import type { Saved } from "../engine/protocol";
import { sceneSource, type Source } from "../state/opening";
import { words } from "../text/language";

const MOST_UNPACKED_BYTES = 256e6;

function momentPart({ time, contact }: Moment): string {
  if (contact !== undefined) return `&contact=${contact}`;
  return time === undefined ? "&start" : `&until=${encodeURIComponent(time)}`;
}

export async function writeFragment({ scene, moment }: Saved): Promise<string> {
  const stream = new Blob([scene]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `z=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}${momentPart(moment)}`;
}

async function unpack(text: string): Promise<Uint8Array> {
  const base64 = text.replaceAll("-", "+").replaceAll("_", "/");
  const packed = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_UNPACKED_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream.pipeThrough(limit)).arrayBuffer());
}

function readMoment(fields: URLSearchParams): Moment | undefined {
  const number = (name: string): number => {
    const text = fields.get(name)?.replace(/e /i, "e+").trim(); // a bare "+" was read as a space
    if (!text || !Number.isFinite(Number(text))) throw new Error(words.value.notANumberIn(name));
    return Number(text);
  };
  if (fields.has("contact")) return { contact: number("contact") };
  if (fields.has("until")) return { time: number("until") };
  return fields.has("start") ? {} : undefined;
}

// Nothing, if the fragment names no scene. Throws for a damaged one.
export async function readFragment(fragment: string): Promise<Source | undefined> {
  const fields = new URLSearchParams(fragment);
  const [scene, packed, example] = ["scene", "z", "example"].map((name) => fields.get(name));
  if (scene !== null) return sceneSource("link", scene, readMoment(fields));
  if (example !== null) return { name: example, example: true, moment: readMoment(fields) };
  if (packed === null) return undefined;
  const bytes = await unpack(packed).catch(() => {
    throw new Error(words.value.damagedLink);
  });
  return { name: "link", bytes, moment: readMoment(fields) };
}
