import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Engine } from "../engine/client";
import type { Frame } from "../engine/frame";
import type { Example } from "../engine/protocol";
import { viewOf } from "../stage/geometry";
import { paint } from "../stage/paint";
import { complain } from "../state/notice";
import { colorsFor, currentExample, open } from "../state/opening";
import { theme } from "../state/preferences";
import { calm } from "../state/store";
import { translated, words } from "../text/language";

const [WIDTH, HEIGHT] = [120, 76];
// A picture shows its scene after this much playing, unless another time tells more.
const SECONDS = 2;
const TELLING_SECONDS: Partial<Record<string, number>> = {
  cradle: 0.5,
  pool: 6,
  brownian: 0,
  mixing: 3,
  expansion: 4,
  piston: 9,
  galton: 12,
  sinai: 12,
  clustering: 20,
  epidemic: 8,
  "hanging-cradle": 0,
  pendulum: 16,
  osmosis: 12,
  demon: 20,
  droplet: 12,
  polymer: 10,
  "fed-galton": 12,
};

const examples = signal<Example[]>([]);
const previews = signal<Partial<Record<string, Frame>>>({});

// An engine of its own leaves the page's free. It makes one picture at a time, as each comes into view.
const previewer = new Engine();
const seen = new Set<string>();
let queue = Promise.resolve();

async function makeTopmostPreview(): Promise<void> {
  const name = examples.value.find(({ name }) => seen.has(name) && !previews.value[name])?.name;
  if (!name) return;
  await previewer.ask({ do: "open", name, example: true });
  const wishes = { colorBy: colorsFor(name) };
  let frame = await previewer.frame(wishes);
  const time = (TELLING_SECONDS[name] ?? SECONDS) * frame.guides.rate;
  await previewer.ask({ do: "seek", moment: { time } });
  do frame = await previewer.frame({ ...wishes, trails: frame.size <= 40 });
  while (frame.busy);
  previews.value = { ...previews.value, [name]: frame };
}

function previewWhenSeen(canvas: HTMLCanvasElement, name: string): () => void {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    seen.add(name);
    queue = queue.then(makeTopmostPreview).catch(complain);
  });
  observer.observe(canvas);
  return () => observer.disconnect();
}

function Preview({ name }: { name: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [frame, colors] = [previews.value[name], theme.value];
  useEffect(() => (canvas.current ? previewWhenSeen(canvas.current, name) : undefined), [name]);
  useEffect(() => {
    if (!canvas.current || !frame) return;
    const view = viewOf(frame.world.box ?? frame.guides, [WIDTH, HEIGHT], 4);
    paint(canvas.current, view, frame, { theme: colors, miniature: true, shaded: colorsFor(name) !== "own" });
  }, [frame, colors, name]);
  return <canvas ref={canvas} aria-hidden />;
}

function choose(name: string): void {
  void open({ name, example: true });
  scrollTo({ top: 0, behavior: calm.matches ? "auto" : "smooth" }); // on a phone the stage is above
}

function Entry({ name, title, description }: Example): JSX.Element {
  return (
    <li>
      <button
        type="button"
        data-example={name}
        aria-current={name === currentExample.value}
        onClick={() => choose(name)}
      >
        <Preview name={name} />
        <strong>{translated(title)}</strong>
        <span class="hint">{translated(description)}</span>
      </button>
    </li>
  );
}

let scrolledTo = 0;

export function Gallery(): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const panel = list.current?.parentElement;
    panel?.scrollTo(0, scrolledTo);
    panel?.addEventListener("scroll", () => (scrolledTo = panel.scrollTop));
  }, []);
  useEffect(() => {
    if (examples.value.length > 0) return;
    previewer
      .ask({ do: "examples" })
      .then((json) => (examples.value = JSON.parse(json) as Example[]), complain);
  }, []);
  const names: Partial<Record<string, string>> = words.value.subjects;
  const subjects = [...new Set(examples.value.map(({ subject }) => subject))];
  return (
    <div class="gallery" ref={list}>
      {subjects.map((subject) => (
        <section key={subject}>
          <h2>{names[subject]}</h2>
          <ul>
            {examples.value
              .filter((example) => example.subject === subject)
              .map((example) => (
                <Entry key={example.name} {...example} />
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
