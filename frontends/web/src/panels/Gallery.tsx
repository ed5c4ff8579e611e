import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Engine } from "../engine/client";
import type { Frame } from "../engine/frame";
import type { Example } from "../engine/protocol";
import { fit } from "../stage/geometry";
import { paint } from "../stage/paint";
import { complain } from "../state/notice";
import { colorsFor, currentExample, open } from "../state/opening";
import { theme } from "../state/preferences";
import { calm } from "../state/store";
import { translated } from "../text/language";

const [WIDTH, HEIGHT] = [120, 76];
// A picture shows its scene after this much playing, unless another time tells more.
const SECONDS = 2;
const TELLING_SECONDS: Partial<Record<string, number>> = {
  cradle: 0.5,
  pool: 3,
  brownian: 0,
  mixing: 3,
  expansion: 4,
  piston: 9,
  galton: 12,
  sinai: 12,
  clustering: 20,
};

const examples = signal<Example[]>([]);
const previews = signal<Partial<Record<string, Frame>>>({});

// An engine of its own leaves the page's free.
async function makePreviews(): Promise<void> {
  const engine = new Engine();
  examples.value = JSON.parse(await engine.ask({ do: "examples" })) as Example[];
  for (const { name } of examples.value) {
    await engine.ask({ do: "open", name, example: true });
    const wishes = { colorBy: colorsFor(name), trails: false, measure: false, still: false };
    let frame = await engine.frame(wishes);
    await engine.ask({
      do: "seek",
      moment: { time: (TELLING_SECONDS[name] ?? SECONDS) * frame.guides.rate },
    });
    do frame = await engine.frame({ ...wishes, trails: frame.size <= 40 });
    while (frame.busy);
    previews.value = { ...previews.value, [name]: frame };
  }
  engine.close();
}

function Preview({ name }: { name: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [frame, colors] = [previews.value[name], theme.value];
  useEffect(() => {
    if (!canvas.current || !frame) return;
    const view = {
      ...fit(frame.world.box ?? frame.guides, [WIDTH, HEIGHT], 4),
      width: WIDTH,
      height: HEIGHT,
    };
    paint(canvas.current, view, frame, { theme: colors, miniature: true, shaded: colorsFor(name) !== "own" });
  }, [frame, colors, name]);
  return <canvas ref={canvas} aria-hidden />;
}

function choose(name: string): void {
  void open({ name, example: true });
  scrollTo({ top: 0, behavior: calm.matches ? "auto" : "smooth" }); // on a phone the stage is above
}

let started = false;

export function Gallery(): JSX.Element {
  useEffect(() => {
    if (!started) makePreviews().catch(complain);
    started = true;
  }, []);
  return (
    <ul class="gallery">
      {examples.value.map(({ name, title, description }) => (
        <li key={name}>
          <button
            type="button"
            data-example={name}
            aria-current={name === currentExample.value}
            onClick={() => choose(name)}
          >
            <Preview name={name} />
            <strong>{translated(title)}</strong>
            <span>{translated(description)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
