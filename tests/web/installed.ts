// The packed JavaScript package, installed in a project outside the checkout.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Carom from "../../frontends/js/src/index";
import { carom, fromRoot, test as base } from "./applet";

export const TARBALL = fromRoot(`build/carom-${/[\d.]+/.exec(carom("--version"))?.[0]}.tgz`);
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };

export class Project {
  readonly folder = mkdtempSync(join(tmpdir(), "carom-package-"));
  address = "";

  write(name: string, text: string): string {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  run(program: string, ...words: string[]): string {
    const env = { ...process.env, FORCE_COLOR: "0" };
    return execFileSync(program, words, { cwd: this.folder, env, encoding: "utf8", stdio: "pipe" });
  }

  // With the package from a plain script tag. Returns its address on the server.
  page(name: string, body: string): string {
    const head = '<!doctype html><link rel="icon" href="data:,">';
    this.write(name, `${head}<script src="node_modules/carom/build/js/carom.js"></script>${body}`);
    return this.address + name;
  }
}

export const test = base.extend<object, { project: Project; library: typeof Carom }>({
  project: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const project = new Project();
      project.write("package.json", '{"type": "module"}');
      project.run("npm", "install", "--offline", "--no-audit", "--no-fund", TARBALL);
      const server = createServer(({ url = "" }, response) => {
        const file = join(project.folder, new URL(url, "file:").pathname);
        if (!existsSync(file)) return void response.writeHead(404).end();
        response.setHeader("content-type", TYPES[extname(file)] ?? "text/plain").end(readFileSync(file));
      }).listen(0, "127.0.0.1");
      await once(server, "listening");
      project.address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
      await use(project);
      server.close();
      rmSync(project.folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  library: [
    async ({ project }, use) => {
      const file = join(project.folder, "node_modules/carom/build/js/index.js");
      await use((await import(pathToFileURL(file).href)) as typeof Carom);
    },
    { scope: "worker" },
  ],
});
