import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const fromRoot = (path: string): URL => new URL(`../../${path}`, import.meta.url);

// The module "carom:engine" is the WebAssembly, compressed, in base64.
const engine: Plugin = {
  name: "carom-engine",
  resolveId: (id) => (id === "carom:engine" ? "\0engine" : null),
  load(id) {
    if (id !== "\0engine") return null;
    const packed = gzipSync(readFileSync(fromRoot("build/wasm/engine.wasm")), { level: 9 });
    return `export default "${packed.toString("base64")}"`;
  },
};

// The page travels alone, so it carries the licences of what it holds.
const licences: Plugin = {
  name: "carom-licences",
  transformIndexHtml() {
    const read = (path: string): string => readFileSync(fromRoot(path), "utf8");
    const { dependencies } = JSON.parse(read("package.json")) as { dependencies: Record<string, string> };
    const texts = Object.keys(dependencies).map((name) => `${name}\n${read(`node_modules/${name}/LICENSE`)}`);
    const children = [read("LICENSE"), read("frontends/web/NOTICE"), ...texts]
      .join("\n\n")
      .replaceAll("\r", "");
    return [{ tag: "script", attrs: { type: "text/plain", id: "licences" }, children, injectTo: "body" }];
  },
};

export default defineConfig({
  plugins: [engine, licences, viteSingleFile()],
  worker: { plugins: () => [engine] },
  build: { outDir: "../../build/applet", emptyOutDir: true, target: "es2022", modulePreload: false },
});
