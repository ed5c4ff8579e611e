// Times a jump along the timeline of the built page, in Chromium: node bench/applet.mjs SCENE_JSON
// The first tenth of the scene's `until` warms up, and the rest is timed.
import { chromium } from "@playwright/test";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell",
});
const page = await browser.newPage({ reducedMotion: "reduce" });
page.setDefaultTimeout(300_000);
const fingerprint = page.locator("#fingerprint", { hasText: /\w{16}/ });

await page.goto(
  new URL(`../build/applet/index.html#scene=${encodeURIComponent(process.argv[2])}`, import.meta.url).href,
);
await page.locator("#tab-world").click(); // the gallery would compute its pictures
await fingerprint.waitFor();
await page.locator("#timeline").fill("100");
await fingerprint.waitFor();

const milliseconds = await page.evaluate(async () => {
  const [timeline, shown] = ["timeline", "fingerprint"].map((id) => document.getElementById(id));
  const began = performance.now();
  timeline.value = timeline.max;
  timeline.dispatchEvent(new Event("input"));
  await new Promise((arrived) => {
    const observer = new MutationObserver(() => shown.textContent && arrived());
    observer.observe(shown, { childList: true, characterData: true, subtree: true });
  });
  return performance.now() - began;
});
console.log(JSON.stringify({ seconds: milliseconds / 1000, fingerprint: await fingerprint.textContent() }));
await browser.close();
