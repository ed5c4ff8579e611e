import { readFileSync } from "node:fs";
import { expect, linkTo, PAGE, summary, test, type Applet } from "./applet";

const SIZE = [40, 20];
const GAS = { box: { min: [-20, -10], max: [20, 10] }, until: 40, gas: { disks: 100, radius: 0.3, seed: 1 } };

async function playUntil(applet: Applet, time: number): Promise<void> {
  await expect.poll(() => applet.exactly("#time"), { intervals: [50] }).toBeGreaterThan(time);
  await applet.press("Pause");
}

test("what is done to a running gas becomes timed changes, which replay", async ({ applet }) => {
  const { page } = applet;
  await applet.open(
    linkTo({ ...GAS, gas: { ...GAS.gas, region: { min: [-20, -10], max: [0, 10] } } }, "until=0.1"),
  );
  await applet.press("Draw a wall");
  await applet.drag(SIZE, [6, -6], [6, 2]);
  await applet.press("Draw a peg");
  await applet.drag(SIZE, [8, 6], [9, 6]);
  await applet.press("Select and drag");

  await applet.turnTo("World");
  const [energy] = await applet.numbers("#energy");
  await applet.press("Heat");
  expect(await applet.numbers("#energy")).toEqual([energy * 1.25 ** 2]);
  await applet.drag(SIZE, [20.1, 0], [19, 0]);
  await playUntil(applet, 1);
  expect(await applet.field("Width")).toBeLessThan(40);
  await applet.press("Play");
  await applet.press("Cool");
  await page.getByLabel("Gravity").press("PageUp");
  await page.getByLabel("Elasticity between disks").fill("0");
  await expect(page.getByText("slides past and does not stick")).toBeVisible();
  await playUntil(applet, (await applet.exactly("#time")) + 0.5);

  const [time, fingerprint] = [await applet.time(), await applet.fingerprint()];
  const file = await applet.save("Save the scene");
  const { changes } = JSON.parse(readFileSync(file, "utf8")) as { changes: object[] };
  expect(new Set(changes.flatMap(Object.keys))).toEqual(
    new Set(["time", "add_obstacle", "scale_velocities", "wall_velocity", "gravity", "restitution"]),
  );
  expect(summary(file, "--until", time).fingerprint).toBe(fingerprint);
  expect(await (await applet.another()).open("", await applet.link())).toBe(fingerprint);
});

test("the readings are the command line's, however the moment was reached", async ({ applet }) => {
  const expectReadingsOf = async (file: string, ...options: (string | number)[]): Promise<void> => {
    const expected = summary(file, "--until", await applet.time(), ...options);
    const [names, means] = readFileSync(await applet.download("Download CSV"), "utf8")
      .split("\n")
      .map((row) => row.split(","));
    for (const name of ["temperature", "pressure"] as const) {
      expect(await applet.mean(name)).toBe(expected[name].value);
      expect(Number(means[names.indexOf(`${name}_error`)])).toBe(expected[name].error ?? 0);
    }
  };
  await applet.open(linkTo({ ...GAS, until: 2000 }));
  const file = await applet.save("Save the scene");
  await applet.turnTo("Measure");
  await applet.page.getByLabel("Speed of the clock").selectOption("100");
  await applet.press("Play");
  await playUntil(applet, 200);
  await expectReadingsOf(file);
  await applet.scrub(900);
  await applet.scrub(500);
  await expectReadingsOf(file);
  await expect(applet.page.locator("[data-mean=pressure]")).toContainText("±");

  await applet.press("Keep this point");
  await expect(applet.page.locator(".chart .kept")).toHaveCount(1);
  const [, warmup] = (await applet.page.locator("#counts").textContent())!.replaceAll(",", "").match(/\d+/g)!;
  await applet.press("Start again");
  await applet.scrub(1000);
  await expectReadingsOf(file, "--warmup", warmup);
});

test("by ψ6 a crystal has the top colour of the scale, and a gas does not", async ({ applet }) => {
  const shareOfTopColour = async (gas: object, title: string): Promise<number> => {
    await applet.open(
      linkTo({ title, box: { periodic: true }, gas: { disks: 400, aspect: 0.75 ** 0.5, ...gas } }),
    );
    await expect(applet.page.locator("h1")).toHaveText(title);
    await applet.page.getByLabel("Colour").selectOption("order");
    await applet.fingerprint();
    return applet.stage.evaluate(async (canvas: HTMLCanvasElement) => {
      await new Promise(requestAnimationFrame);
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
      const pixels = new Uint32Array(data.buffer).filter((pixel) => pixel !== 0);
      return pixels.filter((pixel) => pixel === 0xff2ec5f5).length / pixels.length;
    });
  };
  expect(await shareOfTopColour({ packing: 0.8, start: "lattice" }, "crystal")).toBeGreaterThan(0.6);
  expect(await shareOfTopColour({ packing: 0.4, start: "random" }, "gas")).toBeLessThan(0.01);
});

test("the controls answer when the engine cannot keep up, and in a jam", async ({ applet }) => {
  const { page } = applet;
  await applet.open(linkTo({ box: {}, gas: { disks: 100_000, packing: 0.7 } }));
  await applet.turnTo("World");
  await page.getByLabel("Speed of the clock").selectOption("100");
  await applet.press("Play");
  await expect(page.getByText("cannot keep up")).toBeVisible();
  await applet.press("Pause");
  expect(await applet.time()).toBeGreaterThan(0);

  const row = [0.5, 1.5, 2.5].map((x) => ({ position: [x, 1], velocity: [x, 0] }));
  await page.goto(`${PAGE}#${linkTo({ box: { min: [0, 0], max: [3, 2] }, disks: row }, "until=1")}`);
  await expect(page.getByRole("alert")).toContainText("jammed");
  await applet.press("Back to the start");
  expect(await applet.numbers("#counts")).toEqual([3, 0, 0]);
});

test("a pile that slows the clock says why, and what helps", async ({ applet, page }) => {
  const pile = {
    box: { min: [0, 0], max: [26, 30] },
    gravity: [0, -10],
    restitution: 0.5,
    gas: { disks: 500 },
  };
  await applet.open(linkTo(pile, "until=4&speed=10"));
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect(page.getByText(/cannot keep up.*rest on something.*rest_speed/)).toBeVisible();
});
