// What is drawn holds, what is refused is named as on the screen, and all of the screen can be seen.
import { expect, linkTo, PAIR, PHONE, summary, test } from "./applet";

const SIZE = [16, 10];
const POINT = { box: PAIR.box, until: 500, disks: [{ position: [0, 0], velocity: [1, 0.7], radius: 0.01 }] };
type Drawn = { obstacles: { segment: number[][]; arc: number[][]; passes: unknown }[]; sources?: unknown[] };

test("ends that are drawn near each other join, and hold a small disk in", async ({ applet }) => {
  await applet.open(linkTo(POINT));
  await applet.press("Draw a wall");
  await applet.drag(SIZE, [-2, 2], [-2, -4.9]);
  await applet.drag(SIZE, [2, 2], [2, -4.87]);
  await applet.turnTo("World");
  await applet.add("arc");
  for (const point of [
    [-1.9, 2.1],
    [0, 3.5],
    [2.1, 2.1],
  ])
    await applet.drag(SIZE, point);
  const [left, right, { arc }] = (await applet.scene<Drawn>()).obstacles;
  expect([arc[0], arc[2], left.segment[1][1], right.segment[1][1]]).toEqual([
    left.segment[0],
    right.segment[0],
    -5,
    -5,
  ]);
  const { surfaces } = summary(await applet.save("Save the scene"));
  expect(["left", "right", "top"].map((wall) => surfaces[wall]?.hits ?? 0)).toEqual([0, 0, 0]);
});

test("a hollow circle keeps disks in, and others out", async ({ applet }) => {
  await applet.open(linkTo({ ...PAIR, until: 200 }));
  await applet.turnTo("World");
  await applet.add("ring");
  await applet.drag(SIZE, [-4, 1], [-1, 1]);
  await applet.turnTo("Disks");
  for (const stop of [300, 1000]) {
    await applet.scrub(stop);
    const distance = async (disk: number) =>
      Math.hypot(
        (await applet.field(`Position x of disk ${disk}`)) + 4,
        (await applet.field(`Position y of disk ${disk}`)) - 1,
      );
    expect([(await distance(0)) < 2.05, (await distance(1)) > 3.7]).toEqual([true, true]);
  }
});

test("a membrane passes the solvent and shows its sides, and the eraser takes it and a source", async ({
  applet,
}) => {
  const { page } = applet;
  const gas = [
    { disks: 40, radius: 0.1, kind: "water" },
    { disks: 10, radius: 0.1, kind: "salt" },
  ];
  await page.addInitScript(() => {
    CanvasRenderingContext2D.prototype.fillText = function (text, x) {
      this.canvas.dataset[text.replace(/\W/g, "")] = String(x);
    };
  });
  await applet.open(
    linkTo({
      box: PAIR.box,
      gas,
      sources: [{ disk: { position: [5, 3], radius: 0.3 }, every: 1, start: 1 }],
    }),
  );
  await applet.turnTo("World");
  await applet.press("Give disks the kind salt");
  await applet.add("membrane");
  await applet.drag(SIZE, [0, 4.9], [0, -4.9]);
  await expect(page.getByLabel("Passes")).toHaveValue("water");
  await expect(applet.stage).toHaveAttribute("data-right");
  expect(Number(await applet.stage.getAttribute("data-left"))).toBeLessThan(
    Number(await applet.stage.getAttribute("data-right")),
  );
  await page.getByLabel("From").selectOption("left");
  await expect(page.getByLabel("From")).toHaveValue("left");

  await applet.press("Erase");
  await applet.drag(SIZE, [0, 1]);
  await expect(page.getByRole("group", { name: "Membrane" })).toBeHidden();
  await applet.drag(SIZE, [5, 3]);
  await expect(page.getByRole("group", { name: "Source" })).toBeHidden();
  expect((await applet.numbers("#counts"))[0]).toBe(50);
});

test("every choice on a new card can be made", async ({ applet }) => {
  const { page } = applet;
  await applet.open(linkTo(PAIR));
  await applet.turnTo("World");
  for (const rule of ["decay", "reaction", "pair", "weight"]) {
    await applet.add(rule);
    await applet.fingerprint();
    const menus = page.locator(".rule select");
    for (let menu = 0; menu < (await menus.count()); menu++) {
      for (let index = 0; index < (await menus.nth(menu).locator("option").count()); index++) {
        await menus.nth(menu).selectOption({ index });
        await applet.fingerprint();
        expect(await page.getByRole("alert").allTextContents(), `${rule} ${menu} ${index}`).toEqual([]);
      }
    }
    await page
      .locator(".rule")
      .getByRole("button", { name: /^Remove/ })
      .click();
  }
});

test("a refusal speaks of what is on the screen, in either language", async ({ applet }) => {
  const alert = applet.page.getByRole("alert");
  await applet.open(linkTo(PAIR));
  await applet.press("Draw a wall");
  await applet.drag(SIZE, [-4.2, -3], [-4.2, 3]);
  await expect(alert).toHaveText(
    "A disk would overlap the wall. Draw it where there is room, or move the disk.",
  );
  await applet.turnTo("World");
  await applet.add("reaction");
  await applet.set("Probability", 2);
  await expect(alert).toHaveText(/^Probability is 2, but/);
  await applet.press("日本語");
  await expect(alert).toHaveText(/^確率: 2 /);
});

test("a double click adds one gas, and a tool works on an explained collision", async ({ applet }) => {
  await applet.open(linkTo(PAIR, "contact=1"));
  await applet.press("Add disks");
  await expect(applet.page.locator(".diagram")).toBeHidden();
  await applet.drag(SIZE, [-5, 3]);
  expect((await applet.numbers("#counts"))[0]).toBe(3);
  await applet.turnTo("World");
  await applet.page.getByRole("button", { name: "Add the gas" }).dblclick({ delay: 120 });
  expect((await applet.numbers("#counts"))[0]).toBe(203);
});

test("the gallery keeps its place, and the menu has every speed that a scene opens with", async ({
  applet,
}) => {
  const { page } = applet;
  await applet.open("example=box&speed=16");
  await expect(page.getByLabel("Speed of the clock")).toHaveValue("16");
  await page.locator("[data-example=pendulum]").click();
  await expect(page.getByLabel("Speed of the clock")).toHaveValue("10");
  await page.locator("[data-example=pool]").scrollIntoViewIfNeeded();
  await expect(page.locator("[data-example=pool]")).toBeInViewport();
  await applet.turnTo("World");
  await applet.turnTo("Examples");
  await expect(page.locator("[data-example=pool]")).toBeInViewport();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("an import's notes leave the scene in sight, and all of a table's tools fit", async ({ applet }) => {
    const { page } = applet;
    await applet.open("example=break");
    for (const tool of await page.locator(".tools button:visible").all()) {
      const { x, width } = (await tool.boundingBox())!;
      expect([x >= 0, x + width <= PHONE.viewport.width]).toEqual([true, true]);
    }
    const buffer = Buffer.from("x,y,radius,note\n1,2,0.5,a\n5,2,0.5,b\n");
    await page.locator("input[type=file]").setInputFiles({ name: "t.csv", mimeType: "text/csv", buffer });
    await expect(applet.told).toContainText("no masses");
    const [stage, notes] = [(await applet.stage.boundingBox())!, (await applet.told.boundingBox())!];
    expect(notes.y).toBeGreaterThan(stage.y + stage.height);
  });
});
