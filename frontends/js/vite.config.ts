// Bundles the package into build/js. CMakeLists.txt runs this, and then tsc for the types.
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const fromRoot = (path: string): URL => new URL(`../../${path}`, import.meta.url);
const read = (path: string): string => readFileSync(fromRoot(path), "utf8");

export function textModule(name: string, text: () => string | Promise<string>): Plugin {
  return {
    name,
    resolveId: (id) => (id === name ? `\0${name}` : null),
    load: async (id) => (id === `\0${name}` ? `export default ${JSON.stringify(await text())}` : null),
  };
}

const engine = textModule("carom:package-engine", () =>
  readFileSync(fromRoot("build/wasm/package.wasm.zst"), "base64"),
);

const beside: Plugin = {
  name: "carom-module-and-licences",
  generateBundle() {
    const index = [...this.getModuleIds()].find((id) => id.endsWith("/src/index.ts"));
    const names = this.getModuleInfo(index ?? "")?.exports?.join(", ");
    if (!names) this.error("src/index.ts has no exports");
    const files = {
      "index.js": `import "./carom.js";\n\nexport const { ${names} } = globalThis.carom;\n`,
      NOTICE: `${read("frontends/js/NOTICE")}\nfzstd\n${read("node_modules/fzstd/LICENSE")}`,
    };
    for (const [fileName, source] of Object.entries(files))
      this.emitFile({ type: "asset", fileName, source });
  },
};

export default defineConfig({
  plugins: [engine, beside],
  // A page need not say that it is UTF-8.
  esbuild: { charset: "ascii" },
  build: {
    outDir: "../../build/js",
    emptyOutDir: true,
    target: "es2022",
    lib: { entry: "src/script.ts", formats: ["iife"], name: "carom", fileName: () => "carom.js" },
  },
});
