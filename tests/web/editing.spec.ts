import { expect, linkTo, summary, test } from "./applet";

const SIZE = [16, 10];
const TABLE = {
  box: { min: [-8, -5], max: [8, 5] },
  until: 10,
  disks: [
    { position: [-4, 0], velocity: [2, 1], radius: 1 },
    { position: [3, 2], velocity: [0, -2], radius: 1 },
  ],
};

test("a drag stops at contact, a typed overlap is refused, and both can be undone", async ({ applet }) => {
  const atStart = await applet.open(linkTo(TABLE));
  await applet.turnTo("Disks");
  await applet.drag(SIZE, [-4.3, -0.4], [2, 1.2]);
  const [x, y] = [await applet.field("Position x of disk 0"), await applet.field("Position y of disk 0")];
  expect(Math.hypot(x - 3, y - 2)).toBeCloseTo(2, 8);
  const dragged = await applet.fingerprint();

  await applet.set("Radius of disk 1", 1.5);
  await expect(applet.page.getByRole("alert")).toContainText("overlap");
  await applet.set("Mass of disk 1", "heavy");
  await expect(applet.page.getByRole("alert")).toContainText("is not a number");
  expect(await applet.fingerprint()).toBe(dragged);

  await applet.press("Undo");
  expect(await applet.fingerprint()).toBe(atStart);
  await applet.press("Redo");
  expect(await applet.fingerprint()).toBe(dragged);
});

test("arrows, the grid, the line, the box and a new gas", async ({ applet }) => {
  await applet.open(linkTo(TABLE));
  await applet.turnTo("Disks");
  await applet.press("Snap to the grid");
  await applet.drag(SIZE, [-4.3, -0.4], [-5.25, -2.45]);
  expect([await applet.field("Position x of disk 0"), await applet.field("Position y of disk 0")]).toEqual([
    -5, -2,
  ]);
  // An arrow of the usual speed is a ninth of the box long.
  await applet.drag(SIZE, [3, 2 - (2 * 16) / 9 / Math.sqrt(4.5)], [6, 2]);
  expect(await applet.field("Velocity y of disk 1")).toBe(0);
  expect(await applet.field("Velocity x of disk 1")).toBeGreaterThan(3);

  await applet.press("Lock to one dimension");
  expect((await applet.numbers("#momentum"))[1]).toBe(0);
  await applet.turnTo("World");
  await applet.set("Width", 6);
  expect(await applet.field("Width")).toBe(6);
  await applet.press("Add the gas");
  expect((await applet.numbers("#counts"))[0]).toBe(202);
  await applet.press("No walls");
  await applet.scrub(1000);
  expect((await applet.numbers("#counts"))[2]).toBe(0);
});

test("a slider sets a mass, which can be undone", async ({ applet }) => {
  const atStart = await applet.open(linkTo(TABLE));
  await applet.turnTo("Disks");
  await applet.page.getByRole("slider", { name: "Disk #1" }).press("End");
  expect(await applet.field("Mass of disk 1")).toBe(10);
  expect(await applet.numbers("#momentum")).toEqual([2, 1 - 10 * 2]);
  await applet.press("Undo");
  expect(await applet.field("Mass of disk 1")).toBe(1);
  expect(await applet.fingerprint()).toBe(atStart);
});

test("an edit in the past branches from there, and a reload keeps it", async ({ applet }) => {
  await applet.open(linkTo(TABLE));
  const [early, late] = [await applet.scrub(200), await applet.scrub(900)];
  await applet.scrub(400);
  await applet.turnTo("Disks");
  await applet.set("Velocity x of disk 1", -3);
  await applet.set("Mass of disk 0", 4);
  expect(await applet.scrub(200)).toBe(early);
  const branched = await applet.scrub(900);
  expect(branched).not.toBe(late);
  expect(summary(await applet.save("Save the scene"), "--until", 9).fingerprint).toBe(branched);

  expect(await applet.reload()).toBe(branched);
});
