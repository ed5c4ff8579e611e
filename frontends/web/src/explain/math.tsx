// Formulas as MathML, written as words with spaces between them: math`Δ V_1 = 2 ( v_tmp − ${0.5} )`.
// A capital P or V is a vector. A word may end in _subscript, ' and ^power.
import { h, type ComponentChildren, type JSX } from "preact";
import type { Mass, Vec } from "../engine/frame";
import { formatNumber, tidyVector } from "../text/numbers";

type VNode = JSX.Element;
type Part = VNode | Mass;

const tag = (name: string, ...children: ComponentChildren[]): VNode => h(name, null, ...children);
const BOLD: Partial<Record<string, string>> = { P: "𝐏", V: "𝐕" };

function atom(text: string): VNode {
  if (/^\d+$/.test(text)) return tag("mn", text);
  if (/^(\d+|w)r$/.test(text))
    return tag("mrow", atom(text.slice(0, -1)), h("mi", { mathvariant: "normal" }, "r"));
  if (text === "Δ") return h("mi", { mathvariant: "normal" }, text);
  if (/^\p{L}+$/u.test(text)) return tag("mi", BOLD[text] ?? text);
  return h("mo", /[()|]/.test(text) ? { stretchy: "false", lspace: "0", rspace: "0" } : null, text);
}

function word(text: string): VNode {
  const [, base, below, prime, power] = /^([^_'^]+)(?:_([^'^]+))?(')?(?:\^(.+))?$/.exec(text) ?? [];
  const above = prime ? tag("mo", "′") : power ? atom(power) : undefined;
  if (below && above) return tag("msubsup", atom(base), atom(below), above);
  if (below) return tag("msub", atom(base), atom(below));
  return above ? tag("msup", atom(base), above) : atom(base);
}

function number(value: Mass): VNode {
  const [digits, power] = formatNumber(value).split("e");
  if (!power) return tag("mn", digits);
  const sign = h("mo", { lspace: "0", rspace: "0" }, "×");
  return tag("mrow", tag("mn", digits), sign, tag("msup", tag("mn", "10"), tag("mn", power)));
}

export function math(words: TemplateStringsArray, ...parts: Part[]): VNode {
  const nodes = words.flatMap((text, i) => [
    ...text.split(/\s+/).filter(Boolean).map(word),
    ...parts.slice(i, i + 1).map((part) => (typeof part === "object" ? part : number(part))),
  ]);
  return tag("mrow", ...nodes);
}

export const frac = (above: VNode, below: VNode): VNode => tag("mfrac", above, below);
// A symbol whose name is put together.
export const symbol = word;
// After an operator, a negative number stands in brackets.
export const signed = (value: number): VNode => (value < 0 ? math`( ${value} )` : number(value));

export function vector(value: Vec, scale?: number): VNode {
  const [x, y] = tidyVector(value, scale);
  return math`( ${x} , ${y} )`;
}

export function Inline({ children }: { children: VNode }): VNode {
  return h("math", { displaystyle: "true" }, children);
}

// A chain a = b = c, which may break before any equals sign.
export function Equation({ sides, result, name }: { sides: VNode[]; result?: VNode; name?: string }): VNode {
  const equals = h("mo", { form: "infix" }, "=");
  return (
    <div class="equation" data-name={name}>
      {sides.map((side, i) => (
        <Inline key={i}>{i ? tag("mrow", equals, side) : side}</Inline>
      ))}
      {result && (
        <span class="result">
          <Inline>{tag("mrow", equals, result)}</Inline>
        </span>
      )}
    </div>
  );
}
