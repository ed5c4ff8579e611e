import { readFileSync } from "node:fs";
import { expect, linkTo, summary, test } from "./applet";

const BOX = { min: [0, 0], max: [20, 12] };

test("walls are loaded, shaken and slid, and curves drawn, without JSON", async ({ applet }) => {
  await applet.open(linkTo({ box: BOX, disks: [{ position: [3, 3], velocity: [1, 2] }] }));
  await applet.turnTo("World");
  await applet.add("weight");
  await applet.set("Load", 0.25);
  await applet.add("shake");
  await applet.set("Period", 3);
  await applet.add("slide");
  await applet.add("divider");
  await applet.add("arc");
  for (const point of [
    [2, -2],
    [4, 0],
    [2, 2],
  ])
    await applet.drag([20, 12], point);
  await applet.add("polygon");
  for (const point of [
    [6, -2],
    [8, -2],
    [7, 2],
    [6, -2],
  ])
    await applet.drag([20, 12], point);
  const fingerprint = await applet.scrub(0);
  const path = await applet.save("Save the scene");
  expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({
    box: {
      wall_force: { top: -0.25 },
      wall_vibration: { bottom: { period: 3 } },
      wall_slide: {},
      dividers: [{ x: 10 }],
    },
    obstacles: [{ arc: { length: 3 } }, { polygon: { length: 3 } }],
  });
  expect(summary(path, "--until", 0).fingerprint).toBe(fingerprint);
});

test("an engine shows the work that it yields", async ({ applet }) => {
  await applet.open("example=engine&until=800");
  await applet.turnTo("Measure");
  const { ledger } = summary("engine", "--until", 800);
  expect(ledger.work).toBeLessThan(0);
  await expect(applet.page.locator("#work")).toHaveAttribute("title", String(ledger.work));
});
