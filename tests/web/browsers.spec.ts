// The main paths in each browser, from a file and from a server.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, fromRoot, linkTo, PAGE, PAIR, summary, test, type Applet } from "./applet";
import { firefox, webkit, type Browser } from "./other_browsers";

function chromium({ page }: Applet): Browser {
  return {
    open: (address) => page.goto(address),
    reload: () => page.reload(),
    click: (selector) => page.locator(selector).first().click(),
    enter: async (selector, text) => {
      await page.locator(selector).fill(text);
      await page.keyboard.press("Enter");
    },
    evaluate: (expression) => page.evaluate(expression),
    close: () => Promise.resolve(),
  };
}

async function walkThrough(browser: Browser, address: string, sceneFile: string): Promise<void> {
  const read = (selector: string, property = "textContent") =>
    browser.evaluate(`document.querySelector(${JSON.stringify(selector)})?.${property} ?? ""`);
  const reaches = (fingerprint: string) => expect.poll(() => read("#fingerprint")).toBe(fingerprint);
  for (const [name, until] of [
    ["box", 30],
    ["galton", 3],
    ["gas", 5],
  ] as const) {
    await browser.open(`${address}#example=${name}&until=${until}`);
    await reaches(summary(name, "--until", until).fingerprint);
  }

  await browser.open(`${address}#${linkTo(PAIR)}`);
  await expect.poll(() => read("#energy")).toBe("4.5");
  await browser.click("#tab-disks");
  await expect.poll(() => read('[aria-label="Mass of disk 0"]', "value")).not.toBe("");
  await browser.enter('[aria-label="Mass of disk 0"]', "7");
  await expect.poll(() => read("#energy")).toBe("14.5");
  await browser.click('[aria-label="Next collision"]');
  const atContact = summary(sceneFile, "--set", "disks.0.mass=7", "--collisions", 1).fingerprint;
  await reaches(atContact);
  await browser.click(".top-bar .primary");
  await expect.poll(() => read(".link input", "value")).toContain("&contact=1");
  const link = String(await read(".link input", "value"));
  await expect.poll(() => browser.evaluate("history.state?.carom.moment.contact")).toBe(1);
  await browser.reload();
  await reaches(atContact);

  await browser.open(`${address}#practice=7&grade=1`);
  await expect.poll(() => read("h1")).toBe("Problem 1");
  await browser.open(link);
  await reaches(atContact);
  await expect.poll(() => read("#explanation")).toContain("On a line");
  await browser.click('[aria-label="Play"]');
  await expect.poll(async () => Number(await read("#time", "title"))).toBeGreaterThan(2);
  expect(await read('[role="alert"]')).toBe("");
}

for (const [name, start] of Object.entries({ chromium, firefox, webkit })) {
  test(`${name} has the command line's fingerprints, edits, explains, shares and reloads`, async ({
    applet,
  }, info) => {
    const sceneFile = info.outputPath("pair.json");
    writeFileSync(sceneFile, JSON.stringify(PAIR));
    const html = readFileSync(fromRoot("build/applet/index.html"));
    const server = createServer((_, response) =>
      response.setHeader("content-type", "text/html").end(html),
    ).listen(0, "127.0.0.1");
    await once(server, "listening");
    const browser = await start(applet);
    try {
      await walkThrough(browser, PAGE, sceneFile);
      await walkThrough(browser, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, sceneFile);
    } finally {
      await browser.close();
      server.close();
    }
  });
}
