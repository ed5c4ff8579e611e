// A lesson asks what the teacher meant, hides its answer, and marks fairly.
import { carom, expect, linkTo, numbersIn, PAIR, test, type Applet } from "./applet";

const BOTH = ["First disk’s velocity", "Second disk’s velocity"];
const givens = (applet: Applet) => applet.page.locator(".givens tbody td");
const verdict = (applet: Applet) => applet.page.locator("#verdict");

async function tryLesson(applet: Applet, link: string, ...locks: string[]): Promise<void> {
  await applet.open(link);
  await applet.writeLesson("Predict.", ...BOTH, ...locks);
  await applet.press("Try it as a pupil");
  await expect(applet.page.locator(".answers button")).toBeVisible();
}

test("a lesson that was tried and watched is shared as it was written", async ({ applet }) => {
  await tryLesson(applet, linkTo(PAIR));
  const atStart = await applet.fingerprint();
  await applet.predict(0, 3);
  await applet.press("Watch it");
  await expect(applet.page.locator("#counts")).toContainText("1 collision");
  const pupil = await applet.another();
  expect(await pupil.open("", await applet.link())).toBe(atStart);
  await expect(givens(pupil)).toHaveText(["2", "2", "1", "−1"]);
});

test("a teacher who has tried a lesson can change it, and remove it", async ({ applet }) => {
  await tryLesson(applet, linkTo(PAIR), "Masses");
  await applet.press("Share");
  await applet.page.getByLabel("Instructions").fill("Think first.");
  await expect(applet.page.locator(".instructions p")).toHaveText("Think first.");
  await applet.press("Remove the lesson");
  await applet.press("Close");
  await expect(applet.page.getByRole("tab", { name: "Lesson" })).toBeHidden();
  await applet.scrub(200);
  expect((await applet.numbers("#counts"))[1]).toBe(1);
  await applet.press("Undo");
  expect((await applet.numbers("#counts"))[1]).toBe(0);
});

test("Undo keeps the locks, and the answer hidden", async ({ applet }) => {
  const expectHidden = async (): Promise<void> => {
    await applet.press("Undo");
    await applet.scrub(1000);
    expect((await applet.numbers("#counts"))[1]).toBe(0);
    await applet.turnTo("Disks");
    await expect(applet.page.getByLabel("Mass of disk 0")).toBeDisabled();
    await applet.turnTo("Lesson");
    await expect(applet.page.locator(".answers button")).toBeVisible();
  };
  await tryLesson(applet, linkTo(PAIR), "Masses");
  await applet.press("Back to the teacher’s scene");
  await expectHidden();

  await applet.open("practice=5&grade=2");
  await applet.press("Skip this problem");
  await expect(applet.page.locator("h1")).toHaveText("Problem 2");
  await expectHidden();
  await applet.predict(1, 1);
  await applet.press("Next problem");
  await applet.press("Undo");
  await expect(applet.page.locator(".answer input").first()).toHaveValue("1");
  await expect(verdict(applet)).toBeVisible();
  await applet.press("Redo");
  await expect(applet.page.locator(".answer input").first()).toHaveValue("");
});

test("a velocity that is typed where the clock stops stays, and counts", async ({ applet }) => {
  await tryLesson(applet, linkTo(PAIR));
  await applet.scrub(500);
  await applet.turnTo("Disks");
  await applet.set("Velocity x of disk 0", 5);
  expect(await applet.field("Velocity x of disk 0")).toBe(5);
  await applet.turnTo("Lesson");
  await expect(givens(applet)).toHaveText(["2", "5", "1", "−1"]);
  await applet.scrub(900);
  expect((await applet.numbers("#counts"))[1]).toBe(0);
});

// One disk that strikes two equal ones, each at 30°, goes back with a fifth of its velocity. Each of those takes
// 3/5 of it forwards, and √3/5 sideways.
test("a collision among three touching disks is asked about, and marked by what they all do", async ({
  applet,
}) => {
  const disks = [{ position: [-3, 0], velocity: [5, 0] }, { position: [0, 0.5] }, { position: [0, -0.5] }];
  await tryLesson(applet, linkTo({ box: PAIR.box, simultaneous: "together", disks }));
  await expect(applet.page.getByText("More disks touch these two")).toBeVisible();
  await applet.predict(-1, 0, 3, 1.732);
  await expect(verdict(applet)).toContainText("All right");
});

test("disks that touch from the start do not collide before the answer", async ({ applet }) => {
  const disks = [{ position: [0, 0], velocity: [1, 0] }, { position: [1, 0] }];
  await tryLesson(applet, linkTo({ box: PAIR.box, disks }));
  await applet.press("Play");
  await expect(applet.told).toContainText("Make your prediction");
  expect((await applet.numbers("#counts"))[1]).toBe(0);
});

test("with friction the four steps' result is right, and step 4 prints it", async ({ applet }) => {
  // P = (3, 4), so without friction V0 goes from (2, 0) to (1.4, −0.8), and V1 from (0, −1) to (1.8, 1.4).
  const disks = [
    { position: [-2, 0], velocity: [2, 0], radius: 3, mass: 3 },
    { position: [3, 5], velocity: [0, -1], radius: 2, mass: 1 },
  ];
  await tryLesson(applet, linkTo({ disks, friction: 0.3 }));
  await applet.predict(1.4, -0.8, 1.8, 1.4);
  await expect(verdict(applet)).toContainText("All right");
  expect((await applet.page.locator(".code samp").allTextContents()).slice(-4).flatMap(numbersIn)).toEqual([
    1.4, -0.8, 1.8, 1.4,
  ]);
  const truth = (await applet.page.locator(`.equation[data-name^=V] .result`).allTextContents()).flatMap(
    numbersIn,
  );
  expect(truth[0]).not.toBe(1.4);
  await applet.press("Back to the teacher’s scene");
  await expect(verdict(applet)).toBeHidden();
  await applet.predict(...truth);
  await expect(verdict(applet)).toContainText("All right");
});

test("the command prints no rounding for a zero", () => {
  for (const name of ["head-on", "glancing", "cradle"])
    expect(carom("explain", name)).not.toMatch(/e-[1-3]\d/);
});

test("a heavy disk's small velocity counts, and a fraction is a number", async ({ applet }) => {
  const disks = [
    { position: [-4, 0], velocity: [10, 0], mass: 1 },
    { position: [0, 0], mass: 200 },
  ];
  await tryLesson(applet, linkTo({ box: PAIR.box, disks }));
  await applet.predict(-10, 0);
  await expect(applet.page.locator(".mark").last()).toHaveText("It is 0.0995");
  await expect(verdict(applet)).toContainText("do not keep the total momentum");
  await applet.press("Back to the teacher’s scene");
  await expect(verdict(applet)).toBeHidden();
  await applet.predict("-1990/201", "0.09950248756218905");
  await expect(verdict(applet)).toContainText("All right");
  const long = applet.page.locator(".answer input").last();
  expect(await long.evaluate((field) => field.scrollWidth - field.clientWidth)).toBe(0);
});

test("each velocity is judged by how it was given", async ({ applet }) => {
  const { page } = applet;
  await tryLesson(applet, linkTo(PAIR));
  await page.locator(".answer input").last().fill("2.9");
  // The sketch draws the largest speed, 3, with 132 of its 380 units.
  const [sketch, handle] = [
    await page.locator(".sketch").boundingBox(),
    await page.locator(".handle").first().boundingBox(),
  ];
  await page.locator(".handle").first().hover();
  await page.mouse.down();
  await page.mouse.move(
    handle!.x + handle!.width / 2 + ((0.1 / 3) * 132 * sketch!.width) / 380,
    handle!.y + 15,
  );
  await page.mouse.up();
  await expect(page.locator(".answer input").first()).toHaveValue("0.1");
  await applet.press("Check");
  await expect(page.locator(".mark")).toHaveText(["Right: 0", "It is 3"]);
});

test("from the centre of mass the header, the table and the graphs say so, and a graph can be read", async ({
  applet,
}) => {
  const { page } = applet;
  await applet.open(linkTo(PAIR, "until=2&show=comoving"));
  await expect(page.locator("#observer")).toContainText("Centre of mass");
  expect([await applet.numbers("#energy"), await applet.numbers("#momentum")]).toEqual([[3], [0, 0]]);
  await applet.turnTo("Disks");
  await expect(page.getByText("These velocities are seen from the centre of mass")).toBeVisible();
  expect([await applet.field("Velocity x of disk 0"), await applet.field("Velocity x of disk 1")]).toEqual([
    -1, 2,
  ]);

  await applet.turnTo("Measure");
  await expect(page.getByText("Seen from the centre of mass")).toBeVisible();
  const curve = (await page.locator(".chart .curve").first().boundingBox())!;
  expect(curve.width).toBeGreaterThan((await page.locator(".chart").first().boundingBox())!.width / 4);
  await page.mouse.move(curve.x + curve.width / 2, curve.y);
  await expect(page.locator(".readout dd")).toHaveText([/^(1|0\.9)/, "1", "−2"]);
});
