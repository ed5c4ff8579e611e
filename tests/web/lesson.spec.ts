import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { carom, expect, linkTo, numbersIn, summary, test, type Applet } from "./applet";

async function expectResult(applet: Applet, name: string, ...expected: number[]): Promise<void> {
  const shown = await applet.numbers(`.equation[data-name="${name}"] .result`);
  expect(shown, name).toEqual(expected.map((value) => Number(value.toPrecision(4))));
}

test("a lesson: set two disks, step to the contact, check the formula, rewind and share", async ({
  applet,
}) => {
  const [m1, m2, v1, v2] = [5, 2, 1.5, -2];
  await applet.open("");
  await applet.press("New");
  await applet.set("Mass of disk 0", m1);
  await applet.set("Mass of disk 1", m2);
  await applet.set("Velocity x of disk 0", v1);
  await applet.set("Velocity x of disk 1", v2);
  const atStart = await applet.fingerprint();

  await applet.turnTo("Explain");
  await applet.press("Next collision");
  const gap = 3 - -4 - (1 + 0.75);
  expect(await applet.time()).toBeCloseTo(gap / (v1 - v2), 12);
  await expect(applet.page.locator("#instant")).toHaveText("1 collision in this instant");
  const mean = (m1 * v1 + m2 * v2) / (m1 + m2);
  await expectResult(applet, "v_tmp", mean);
  await expectResult(applet, "dv1", 2 * (mean - v1));
  await expectResult(applet, "v2'", 2 * mean - v2);
  const [momentum, energy] = [m1 * v1 + m2 * v2, (m1 * v1 * v1 + m2 * v2 * v2) / 2];
  const totals = await applet.page.locator(".balance .total td").allTextContents();
  expect(totals.map(Number)).toEqual([momentum, momentum, energy, energy]);
  const atContact = await applet.fingerprint();

  await applet.press("Back to the start");
  expect(await applet.fingerprint()).toBe(atStart);
  await applet.press("Next collision");
  expect(await applet.fingerprint()).toBe(atContact);

  const pupil = await applet.another();
  expect(await pupil.open("", await applet.link())).toBe(atContact);
  await expectResult(pupil, "v_tmp", mean);
  expect(await pupil.open("", pathToFileURL(await applet.save("Save as page")).href)).toBe(atContact);
  expect(summary(await applet.save("Save the scene"), "--collisions", 1).fingerprint).toBe(atContact);
});

test("an oblique collision is worked through in four steps, and drawn", async ({ applet }) => {
  // The contact is at time 1, where P = (3, 4).
  const disks = [
    { position: [-2, 0], velocity: [2, 0], radius: 3, mass: 3 },
    { position: [3, 5], velocity: [0, -1], radius: 2, mass: 1 },
  ];
  await applet.open(linkTo({ disks }, "contact=1"));
  const [v1r, v2r] = [2 * 3, -1 * 4];
  const mean = (3 * v1r + v2r) / 4;
  await expect(applet.page.locator(".step")).toHaveCount(4);
  await expectResult(applet, "P", 3, 4);
  await expectResult(applet, "v_tmpr", mean);
  await expectResult(applet, "dV1", ...[3, 4].map((p) => ((2 * p) / 25) * (mean - v1r)));
  await expectResult(applet, "dV2", ...[3, 4].map((p) => ((2 * p) / 25) * (mean - v2r)));
  const names = await applet.page.locator(".diagram .name").allTextContents();
  expect(names).toEqual(expect.arrayContaining(["P", "V0", "V1", "V0∥", "V1⊥", "ΔV0", "ΔV1"]));
  await expect(applet.page.locator(".tip-to-tail .arrow")).toHaveCount(5);

  await applet.press("Next collision");
  await expect(applet.page.getByText("No further collision is coming.")).toBeVisible();
  expect(await applet.time()).toBe(1);
});

test("the clock stops at each contact, and a step takes a whole instant", async ({ applet }, info) => {
  const atStart = await applet.open("example=cradle");
  await applet.turnTo("Explain");
  await applet.page.getByLabel("Stop at each contact").check();
  await applet.press("Play");
  await expect(applet.page.locator("#instant")).toHaveText("4 collisions in this instant");
  expect(await applet.time()).toBe(1.25);
  await applet.press("Next collision");
  expect(await applet.time()).toBe(3.5);

  carom("run", "cradle", "--until", 3.5, "--events", info.outputPath("events.csv"));
  const rows = readFileSync(await applet.save("Download the collisions"), "utf8");
  expect(rows).toBe(readFileSync(info.outputPath("events.csv"), "utf8"));

  await applet.press("Previous collision");
  expect(await applet.time()).toBe(1.25);
  await applet.press("Previous collision");
  expect(await applet.fingerprint()).toBe(atStart);
});

test("the keyboard alone adds, moves and deletes a disk, and goes through time", async ({ applet }) => {
  const { keyboard } = applet.page;
  const type = async (...keys: string[]): Promise<string> => {
    for (const key of keys) await keyboard.press(key).then(() => applet.fingerprint());
    return applet.fingerprint();
  };
  const atStart = await applet.open("example=head-on");
  await type("ArrowRight");
  expect(await applet.time()).toBeCloseTo((6 - 1.4) / 2, 12);
  expect(await type("Home")).toBe(atStart);
  await type("n", "[", "ArrowUp", "Shift+ArrowUp");
  const [disks] = await applet.numbers("#counts");
  const [, upwards] = numbersIn(await applet.page.locator("#momentum").textContent());
  expect([disks, Math.sign(upwards)]).toEqual([3, 1]);
  expect(await type("Delete")).toBe(atStart);
  expect(await type("Control+z")).not.toBe(atStart);

  await keyboard.press("Space");
  await expect(applet.page.locator("#time")).not.toHaveAttribute("title", "0");
  await keyboard.press("Space");
  expect(await applet.time()).toBeGreaterThan(0);
});
