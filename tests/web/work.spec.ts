// A user's work outlasts whatever else is done.
import { readFileSync } from "node:fs";
import { carom, expect, linkTo, PAIR, summary, test, type Applet } from "./applet";

const GAS = {
  box: { min: [-20, -10], max: [20, 10] },
  until: 400,
  gas: { disks: 100, radius: 0.3, seed: 1 },
};

async function instructions(applet: Applet): Promise<string> {
  await applet.press("Share");
  const text = await applet.page.getByLabel("Instructions").inputValue();
  await applet.press("Close");
  return text;
}

test("a lesson's instructions outlast an example and Edit as text, and come back with Undo", async ({
  applet,
}) => {
  await applet.open(linkTo(PAIR));
  await applet.writeLesson("Mind the masses.");
  await applet.press("Close");
  await applet.page.locator("[data-example=head-on]").click();
  expect(await instructions(applet)).toBe("Mind the masses.");
  await applet.turnTo("World");
  await applet.press("Edit as text");
  await applet.press("Apply");
  await applet.press("Share");
  await expect(applet.page.getByLabel("Instructions")).toHaveValue("Mind the masses.");
  await applet.press("Remove the lesson");
  await applet.press("Close");
  expect(await instructions(applet)).toBe("");
  await applet.press("Undo");
  expect(await instructions(applet)).toBe("Mind the masses.");
});

test("Undo brings back the units, the speed and the colours of the scene before", async ({ applet }) => {
  const menus = { Units: "cm, g, s", "Speed of the clock": "4", Colour: "mass" };
  await applet.open(linkTo(PAIR));
  await applet.turnTo("World");
  for (const [label, value] of Object.entries(menus)) await applet.page.getByLabel(label).selectOption(value);
  await applet.press("New");
  await expect(applet.page.getByLabel("Colour")).toHaveValue("own");
  await applet.reload();
  await applet.press("Undo");
  await applet.turnTo("World");
  for (const [label, value] of Object.entries(menus))
    await expect(applet.page.getByLabel(label)).toHaveValue(value);
});

test("practice leaves the lesson at hand", async ({ applet }) => {
  const atStart = await applet.open(linkTo(PAIR));
  await applet.writeLesson("Mind the masses.", "Masses");
  await applet.press("Try it as a pupil");
  await applet.turnTo("Explain");
  await applet.press("Practise with problems");
  await expect(applet.page.locator("h1")).toHaveText("Problem 1");
  await applet.press("Back to the teacher’s scene");
  await expect(applet.page.locator(".instructions p")).toHaveText("Mind the masses.");
  expect(await applet.fingerprint()).toBe(atStart);
});

test("a link has the kept points and their axes, and a double click keeps one point", async ({ applet }) => {
  await applet.open(linkTo(GAS, "until=50"));
  await applet.turnTo("Measure");
  await applet.page.getByLabel("Across").selectOption("surfaces.top.force_y");
  await applet.page.getByLabel("Speed of the clock").selectOption("0.02");
  await applet.press("Play");
  await applet.page.getByRole("button", { name: "Keep this point" }).dblclick({ delay: 120 });
  await applet.press("Pause");
  await applet.fingerprint();
  const rows = await applet.page.locator("#kept-points tr").allTextContents();
  expect(rows).toHaveLength(2);
  expect(rows[0]).toContain("The top wall: Force y");
  const other = await applet.another();
  await other.open("", await applet.link());
  await other.turnTo("Measure");
  await expect(other.page.locator("#kept-points tr")).toHaveText(rows);
});

test("the CSV of collisions has all of more than half a million", async ({ applet }, info) => {
  const scene = {
    box: { min: [0, 0], max: [1, 1] },
    disks: [{ position: [0.5, 0.5], velocity: [1, 0], radius: 0 }],
  };
  await applet.open(linkTo(scene, "until=510000"));
  const rows = readFileSync(await applet.save("Download the collisions"));
  carom(
    "run",
    await applet.save("Save the scene"),
    "--until",
    510000,
    "--events",
    info.outputPath("all.csv"),
  );
  expect(rows.toString("latin1").split("\n", 2)[1]).toMatch(/^0\.5,0,right,/);
  expect(rows.equals(readFileSync(info.outputPath("all.csv")))).toBe(true);
});

test("a rule that is changed at the end of a run holds from its start", async ({ applet }) => {
  const atStart = await applet.open("example=epidemic&start");
  await applet.scrub(1000);
  await applet.turnTo("World");
  await applet.set("Probability", 0.25);
  await expect(applet.told).toContainText("starts again");
  expect([await applet.time(), await applet.fingerprint()]).toEqual([0, atStart]);
  const later = await applet.scrub(500);
  const time = await applet.time();
  expect(later).toBe(
    summary("epidemic", "--set", "reactions.0.probability=0.25", "--until", time).fingerprint,
  );

  await applet.page
    .getByLabel(/^Name of the kind/)
    .first()
    .fill("fit");
  await applet.page.keyboard.press("Tab");
  await expect(applet.page.getByLabel("Name of the kind fit")).toBeVisible();
  expect(await applet.time()).toBe(time);
});

test("a rule that is typed just before New stays with its own scene", async ({ applet }) => {
  await applet.open("example=osmosis&start");
  await applet.turnTo("World");
  await applet.page.getByLabel("Rate").fill("0.5");
  await applet.page.getByRole("button", { name: "New" }).evaluate((button: HTMLElement) => {
    button.focus();
    button.click();
  });
  expect((await applet.scene()).thermostat).toBeUndefined();
  await applet.press("Undo");
  expect((await applet.scene()).thermostat).toMatchObject({ rate: 0.5 });
});

test("an edit that would remove something else says what, and waits to be told", async ({ applet }) => {
  const box = {
    ...PAIR.box,
    wall_mass: { top: 5 },
    wall_temperature: { left: 1 },
    dividers: [{ x: 0, mass: 3 }],
  };
  await applet.open(linkTo({ ...PAIR, box, gravity: [0, -1] }));
  await applet.turnTo("World");
  await applet.press("Wrap around");
  await expect(applet.told).toContainText("the pistons and the dividers and the walls’ temperature");
  await expect(applet.page.getByRole("button", { name: "Undo", exact: true })).toBeDisabled();
  await applet.press("Go ahead");
  expect((await applet.scene()).box).toEqual({ ...PAIR.box, periodic: [true, true] });

  await applet.add("table");
  await expect(applet.told).toContainText("would remove the gravity");
  await applet.press("Go ahead");
  expect(Object.keys(await applet.scene())).toEqual(expect.not.arrayContaining(["gravity"]));
  await expect(applet.page.getByRole("group", { name: /table/i })).toBeVisible();
});

for (const example of ["pool", "cradle", "mixing"]) {
  test(`the disks of ${example} keep their colours when kinds are added`, async ({ applet }) => {
    const colors = async (): Promise<string[]> => {
      await applet.turnTo("Disks");
      await applet.fingerprint();
      return applet.page
        .locator("#disk-table th i")
        .evaluateAll((dots) => dots.map((dot) => dot.style.background));
    };
    await applet.open(`example=${example}&start`);
    const before = await colors();
    await applet.turnTo("World");
    await applet.add("kind");
    await expect(applet.page.getByLabel("Name of the kind A")).toBeVisible();
    expect(await colors()).toEqual(before);
  });
}

test("what touches a wall goes with it, and nothing is left outside a smaller box", async ({ applet }) => {
  type Drawn = { obstacles: { segment: number[][] }[]; box: { max: number[] } };
  const obstacles = [
    {
      segment: [
        [0, -5],
        [0, 5],
      ],
      passes: { from: "left" },
    },
    {
      segment: [
        [6, -2],
        [6, 2],
      ],
    },
  ];
  await applet.open(linkTo({ ...PAIR, obstacles }));
  await applet.turnTo("World");
  await applet.set("Height", 14);
  expect((await applet.scene<Drawn>()).obstacles.map(({ segment }) => segment[1])).toEqual([
    [0, 9],
    [6, 2],
  ]);
  await applet.press("Undo");
  await applet.drag([16, 10], [8.05, 3], [4, 3]);
  expect((await applet.scene<Drawn>()).box.max[0]).toBeGreaterThan(6);
  await applet.press("Undo");
  await applet.set("Width", 12);
  expect((await applet.scene<Drawn>()).obstacles.map(({ segment }) => segment[0][0])).toEqual([-2, 2.5]);
});

test("Ctrl+Z in a field undoes the edit, and the clock goes on", async ({ applet }) => {
  const field = applet.page.getByLabel("Mass of disk 0");
  await applet.open(linkTo(PAIR));
  await applet.turnTo("Disks");
  await field.click();
  await field.pressSequentially("7\n");
  await expect(field).toHaveAttribute("title", "7");
  await field.press("Control+z");
  await expect(field).toHaveAttribute("title", "2");
  await expect(field).toHaveValue("2");
  await applet.page.getByRole("button", { name: "Play", exact: true }).dispatchEvent("click");
  await expect(applet.page.locator("#time")).not.toHaveAttribute("title", "0");
});

test("Edit as text can go back to the scene's text, and Apply keeps the view", async ({ applet }) => {
  const text = applet.page.getByRole("textbox", { name: "The scene as text" });
  await applet.open(linkTo(PAIR, "start&units=m,kg,s&show=momenta"));
  await applet.turnTo("World");
  await applet.press("Edit as text");
  const before = await text.inputValue();
  await text.fill("oops");
  await applet.press("Back to the scene’s text");
  await expect(text).toHaveValue(before);
  await text.fill(before.replace('"mass": 2', '"mass": 4'));
  await applet.press("Apply");
  await expect(applet.page.locator("#energy")).toHaveText("8.5 J");
  await expect(applet.page.getByRole("button", { name: "Momenta" })).toHaveAttribute("aria-pressed", "true");
});

test("a tab that release 0.1 left open keeps its scene, view and draft", async ({ applet }) => {
  const fingerprint = await applet.open(linkTo(PAIR, "until=1"));
  const view = { show: ["momenta"], color: "mass", speed: 2, graph: "vx", units: ["m", "kg", "s"] };
  const draft = { instructions: "Half written", collision: 1, hides: [], locks: [] };
  const carom = {
    scene: JSON.stringify(PAIR),
    moment: { time: 1 },
    undo: [],
    redo: [],
    view,
    draft,
    tab: "disks",
  };
  await applet.page.addInitScript((state) => history.replaceState(state, ""), { carom });
  expect(await applet.reload()).toBe(fingerprint);
  await expect(applet.page.locator("#energy")).toHaveText("4.5 J");
  expect(await instructions(applet)).toBe("Half written");
});
