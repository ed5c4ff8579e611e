// Measure shows whatever `carom run` would, and what its captions promise.
import { readFileSync } from "node:fs";
import { jaMeasure } from "../../frontends/web/src/text/ja_measure";
import { carom, expect, linkTo, numbersIn, PAIR, summary, test, type Applet } from "./applet";

const GAS = {
  box: { min: [-20, -10], max: [20, 10] },
  until: 400,
  gas: { disks: 100, radius: 0.3, seed: 1 },
};

async function measure(applet: Applet, link: string): Promise<void> {
  await applet.open(link);
  await applet.turnTo("Measure");
  await applet.fingerprint();
}

const pointsOf = async (applet: Applet, selector: string): Promise<number[][]> =>
  (await applet.page.locator(selector).first().getAttribute("points"))!
    .split(" ")
    .map((point) => point.split(",").map(Number));

test("any surface can be clicked for its force and pressure", async ({ applet }) => {
  const obstacles = [
    { circle: { center: [-8, 0], radius: 3 } },
    {
      segment: [
        [8, -10],
        [8, 10],
      ],
    },
  ];
  const fingerprint = await applet.open(linkTo({ ...GAS, obstacles }, "until=100"));
  await applet.drag([40, 20], [8, 3]);
  await expect(applet.page.locator(".surface.probed")).toContainText("Obstacle #1");
  await expect(applet.page.locator(".surface.probed dd").first()).toBeInViewport();
  expect(await applet.fingerprint()).toBe(fingerprint);
  const { surfaces } = summary(await applet.save("Save the scene"), "--until", 100);
  for (const name of ["force_x", "pressure_left", "pressure_right"])
    expect(await applet.mean(`surfaces.obstacle 1.${name}`)).toBe(surfaces["obstacle 1"][name].value);
  await expect(applet.page.locator("#parts th[scope=row]")).toHaveText([
    "Obstacle #1: left",
    "Obstacle #1: right",
  ]);
  await applet.drag([40, 20], [-5, 10.1]);
  await expect(applet.page.locator(".surface.probed[open]")).toContainText("The top wall");
});

test("temperatures are shown by kind and by side, and the energy in spin", async ({ applet }) => {
  const half = (from: number, kind: string, temperature: number) => ({
    disks: 20,
    radius: 0.3,
    kind,
    temperature,
    region: { min: [from, -10], max: [from + 20, 10] },
  });
  const box = { ...GAS.box, dividers: [{ x: 0, mass: 50 }] };
  await measure(applet, linkTo({ box, gas: [half(-20, "hot", 4), half(0, "cold", 1)] }));
  const rows = applet.page.locator("#parts tbody tr");
  await expect(rows).toHaveText([/^hot20/, /^cold20/, /^Compartment 120/, /^Compartment 220/]);
  for (const [row, temperature] of [4, 1, 4, 1].entries())
    expect(await applet.exactly(rows.nth(row).locator("td").last())).toBeCloseTo(temperature, 9);

  // I ω² / 2, with I = m r² / 2.
  await measure(applet, linkTo({ ...PAIR, disks: [{ ...PAIR.disks[0], spin: 3 }] }));
  await expect(applet.page.locator("#spin-energy")).toHaveAttribute("title", "4.5");
});

test("a profile is the command's, and every plot on offer is drawn and has Japanese words", async ({
  applet,
}, info) => {
  const { page } = applet;
  await measure(applet, linkTo({ ...GAS, gravity: [0, -0.2] }, "until=400"));
  await page.getByLabel("More plots").selectOption("profiles/Density along y");
  await applet.fingerprint();
  carom(
    "run",
    await applet.save("Save the scene"),
    "--until",
    400,
    "--measure",
    "profiles",
    "--measure-dir",
    info.outputPath(),
  );
  const rows = readFileSync(info.outputPath("profiles.csv"), "utf8")
    .split("\n")
    .map((row) => row.split(","));
  const densities = rows.filter(([, axis]) => axis === "y").map((row) => Number(row[3]));
  const heights = (await pointsOf(applet, "[aria-label='Density along y'] .curve")).map(([, y]) => 144 - y);
  expect(heights).toHaveLength(40);
  heights.forEach((height, bin) => expect(height / heights[5]).toBeCloseTo(densities[bin] / densities[5], 9));

  await measure(applet, linkTo({ box: { periodic: true }, gas: { disks: 64, packing: 0.4 } }, "until=200"));
  const titles = (await page.getByLabel("More plots").locator("option").allTextContents()).slice(1);
  expect(titles.length).toBeGreaterThan(12);
  for (const label of titles) {
    await page.getByLabel("More plots").selectOption({ label });
    await expect(page.getByRole("img", { name: label, exact: true })).toBeVisible();
    expect(jaMeasure.plotWords(label)).not.toBe(label);
  }
});

test("an engine's loop is one curve, with the work of a cycle", async ({ applet }) => {
  await measure(applet, "example=engine&until=900");
  expect(await applet.exactly("#cycle-work")).toBe(-summary("engine", "--until", 800).ledger.work / 2);
  expect((await pointsOf(applet, "polyline.history")).length).toBeGreaterThan(50);
});

test("the chart of counts holds every step of a decay, through an edit, and so does the CSV", async ({
  applet,
}) => {
  const gas = { disks: 50, radius: 0.3, temperature: 0, kind: "A" };
  await measure(
    applet,
    linkTo({ ...GAS, gas, reactions: [{ from: ["A"], to: [], rate: 0.02 }] }, "until=40"),
  );
  await applet.press("Reverse");
  await applet.scrub(1000);
  const [left] = await applet.numbers("#kind-counts dd");
  const heights = (await pointsOf(applet, ".curve")).map(([, y]) => y);
  expect(new Set(heights).size).toBe(51 - left);
  expect(Math.min(...heights)).toBeGreaterThan(10);
  const [names, ...rows] = readFileSync(await applet.download("Download CSV"), "utf8")
    .split("\n")
    .map((row) => row.split(","));
  const counts = rows
    .filter(([sort]) => sort === "count")
    .map((row) => Number(row[names.indexOf("kinds.A.disks")]));
  expect(counts.slice(0, 3)).toEqual([50, 49, 48]);
  expect(counts.at(-1)).toBe(left);
});

for (const [device, options] of Object.entries({
  desktop: {},
  phone: { viewport: { width: 390, height: 760 } },
})) {
  test.describe(`on a ${device}`, () => {
    test.use(options);

    test("Heat stays under the pointer, and counts as heat", async ({ applet }) => {
      await measure(applet, "example=maxwell&until=5");
      const heat = applet.page.getByRole("button", { name: "Heat", exact: true });
      await heat.scrollIntoViewIfNeeded();
      const [place, [before]] = [await heat.boundingBox(), await applet.numbers("#energy")];
      for (let press = 0; press < 2; press++) {
        await heat.click();
        await applet.fingerprint();
        expect(await heat.boundingBox()).toEqual(place);
      }
      expect((await applet.exactly("#heat")) / before).toBeCloseTo(1.25 ** 4 - 1, 3);
    });
  });
}

test("the fed Galton board's tallest pile is in the middle", async ({ applet }, info) => {
  const fingerprint = await applet.open("example=fed-galton&start").then(() => applet.scrub(1000));
  expect(summary("fed-galton", "--final", info.outputPath("end.json")).fingerprint).toBe(fingerprint);
  const { disks, box } = JSON.parse(readFileSync(info.outputPath("end.json"), "utf8")) as typeof PAIR;
  const quarters = [0, 0, 0, 0];
  for (const { position } of disks)
    quarters[Math.floor((4 * (position[0] - box.min[0])) / (box.max[0] - box.min[0]))]++;
  expect(Math.min(quarters[1], quarters[2])).toBeGreaterThan(2 * Math.max(quarters[0], quarters[3]));
  expect(numbersIn(await applet.page.locator("#counts").textContent())[0]).toBe(disks.length);
});
