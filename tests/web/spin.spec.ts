import { expect, linkTo, summary, test } from "./applet";

test("a shot is aimed, played to rest, saved and taken back", async ({ applet }) => {
  const { page } = applet;
  const table = { g: 10, sliding: 0.2, rolling: 0.1 };
  const disks = [{ position: [0.5, 0.5], radius: 0.03 }];
  await applet.open(linkTo({ box: { min: [0, 0], max: [2, 1] }, table, disks }));
  await expect(page.getByRole("button", { name: "Shoot", exact: true })).toBeDisabled();
  await applet.drag([2, 1], [1, 0.8], [1, 0.5]);
  await applet.set("Cue speed", 1);
  await applet.set("Angle", 0);
  await page.getByLabel("The cue's tip").focus();
  for (let step = 0; step < 8; step++) await page.keyboard.press("ArrowUp");
  await page.getByRole("button", { name: "Shoot", exact: true }).click();
  await expect.poll(() => applet.exactly("#time")).toBeGreaterThan(0);
  await expect(page.getByRole("button", { name: "Pause" })).toHaveCount(0);
  // Struck at 0.4 it rolls at once, for v / (rolling g).
  expect(summary(await applet.save("Save the scene")).time).toBeCloseTo(1, 9);
  await page.getByRole("button", { name: "Rewind", exact: true }).click();
  await expect(page.getByLabel("Cue speed")).toHaveValue("1");
  expect(summary(await applet.save("Save the scene")).time).toBe(0);

  await applet.open("example=gas");
  await expect(page.getByRole("button", { name: /Shoot|Aim and shoot/ })).toHaveCount(0);
});

test("friction is added without JSON, and explained as a fifth step", async ({ applet }) => {
  const disks = [{ position: [0, 0], velocity: [1, 0], spin: 6 }, { position: [2, 0] }];
  await applet.open(linkTo({ disks }));
  await applet.turnTo("World");
  await applet.add("friction");
  await applet.set("Between disks", 0.1);
  await applet.turnTo("Explain");
  await applet.press("Explain the next collision");
  await expect(applet.page.locator('[data-name="spin1"] .result')).toContainText("5.6");
});

test("a group's impulses are listed", async ({ applet }) => {
  const disks = [{ position: [-2, 0], velocity: [1, 0] }, { position: [0, -0.5] }, { position: [0, 0.5] }];
  await applet.open(linkTo({ disks, simultaneous: "together" }, "contact=1"));
  await applet.turnTo("Explain");
  await expect(applet.page.locator("#group td:nth-child(4)")).toHaveText(["0.6928", "0.6928"]);
  await expect(applet.page.locator("#group td:last-child")).toHaveText(["0", "0"]);
});
