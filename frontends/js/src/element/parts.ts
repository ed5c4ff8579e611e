// What a <carom-scene> holds. Users' text goes in only as text.
const STYLE = `
  :host { display: flex; flex-direction: column; min-width: 0; max-width: 100%; }
  :host([hidden]), [hidden], :host(:not([controls])) .controls { display: none !important; }
  .stage { position: relative; flex: 1 1 auto; width: 100%; min-height: 0; max-height: 85vh; aspect-ratio: 2;
           overflow: hidden; }
  .stage::before { content: ""; display: block; width: 30em; } /* its width where it is given none */
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
  .controls { display: flex; justify-content: center; align-items: center; gap: 0.25em; padding-top: 0.25em; }
  button { display: grid; place-items: center; width: 2.5em; height: 2.5em; padding: 0; border: 0;
           border-radius: 0.4em; background: none; color: inherit; font: inherit; cursor: pointer; }
  button:hover { background: #8883; }
  button:disabled { opacity: 0.35; cursor: default; }
  svg { width: 1.3em; height: 1.3em; fill: currentColor; }
  .time { min-width: 6em; padding-left: 0.5em; font-variant-numeric: tabular-nums; }
  p { margin: 0.5em 0; text-align: center; overflow-wrap: anywhere; }
`;

export const ICONS = {
  Play: "M5 2v16l13-8z",
  Pause: "M4 3h4v14H4zm8 0h4v14h-4z",
  "Next collision": "M3 3v14l10-7zm11 0h3v14h-3z",
  "Start again": "M3 3h3v14H3zm14 0v14L7 10z",
};

export interface Parts {
  stage: HTMLElement;
  canvas: HTMLCanvasElement;
  play: HTMLButtonElement;
  next: HTMLButtonElement;
  restart: HTMLButtonElement;
  time: HTMLElement;
  trouble: HTMLElement;
}

function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Node,
  tag: Tag,
  attributes: Record<string, string> = {},
): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function label(button: HTMLButtonElement, name: keyof typeof ICONS): HTMLButtonElement {
  if (button.title === name) return button;
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.appendChild(path).setAttribute("d", ICONS[name]);
  button.replaceChildren(svg);
  button.setAttribute("aria-label", (button.title = name));
  return button;
}

export function makeParts(root: ShadowRoot): Parts {
  add(root, "style").textContent = STYLE;
  const stage = add(root, "div", { class: "stage", part: "stage" });
  const controls = add(root, "div", { class: "controls", part: "controls" });
  return {
    stage,
    canvas: add(stage, "canvas", { role: "img" }),
    restart: label(add(controls, "button"), "Start again"),
    play: label(add(controls, "button"), "Play"),
    next: label(add(controls, "button"), "Next collision"),
    time: add(controls, "span", { class: "time" }),
    trouble: add(root, "p", { role: "alert", part: "trouble", hidden: "" }),
  };
}

let lastText = { color: "", isLight: false };

// Colours have many notations, and a canvas can read them all.
export function hasLightText(element: Element): boolean {
  const { color } = getComputedStyle(element);
  const pen = color === lastText.color ? null : document.createElement("canvas").getContext("2d");
  if (pen) {
    pen.fillStyle = color;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
    lastText = { color, isLight: 0.3 * red + 0.6 * green + 0.1 * blue > 140 };
  }
  return lastText.isLight;
}
