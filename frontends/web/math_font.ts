// Cuts the font of the formulas down to the characters that they can have. Whole, it is a quarter of the page.
import { readdirSync, readFileSync } from "node:fs";
import subsetFont from "subset-font";
import type { Plugin } from "vite";

const range = (first: number, last: number): string =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, step) => first + step));

// MathML sets a lone letter in its italic form, which is another character.
const ITALIC_LETTERS = range(0x1d434, 0x1d467) + "ℎ" + range(0x1d6e2, 0x1d71b);
// A browser draws a root with this sign, although the text does not have it.
const RADICAL = "√";

function textOfSources(): string {
  const folder = new URL("src/", import.meta.url);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(tsx?|css)$/.test(name))
    .map((name) => readFileSync(new URL(name, folder), "utf8"))
    .join("");
}

const characters = (): string => range(0x20, 0x7e) + ITALIC_LETTERS + RADICAL + textOfSources();
const WHOLE_FONT = "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2";

export const mathFont: Plugin = {
  name: "carom-math-font",
  enforce: "pre",
  async load(id) {
    if (id !== "\0carom:math-font.css") return null;
    const whole = readFileSync(new URL(`../../node_modules/${WHOLE_FONT}`, import.meta.url));
    const font = await subsetFont(whole, characters(), { targetFormat: "woff2" });
    const address = `data:font/woff2;base64,${font.toString("base64")}`;
    return `@font-face { font-family: "STIX Two Math"; src: url("${address}"); }`;
  },
  resolveId: (id) => (id === "carom:math-font.css" ? `\0${id}` : null),
};
