// Lessons, practice and worksheets.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Explanation } from "../../frontends/web/src/engine/explanation";
import { loadModule } from "../../frontends/web/src/engine/module";
import { unpackFrame } from "../../frontends/web/src/engine/unpack";
import { expect, fromRoot, linkTo, numbersIn, PAIR, PHONE, test } from "./applet";

const engine = () => loadModule(readFileSync(fromRoot("build/wasm/engine.wasm")));

test.describe("on a Japanese phone", () => {
  test.use({ ...PHONE, locale: "ja-JP" });

  test("a teacher makes a lesson, and a pupil works through it", async ({ applet }) => {
    const atStart = await applet.open(linkTo(PAIR));
    await applet.press("共有");
    await applet.page.getByText("授業用の課題にする").tap();
    await applet.page.getByLabel("説明").fill("予想しよう。\n\n<b>質量</b>を変えてみよう。");
    for (const name of ["1 つめの円板の速度", "2 つめの円板の速度", "位置", "箱と法則"])
      await applet.press(name);
    const file = await applet.download("ページとして保存");

    const pupil = await applet.another();
    const { page } = pupil;
    await pupil.open("", pathToFileURL(file).href);
    await expect(page.locator(".instructions p")).toHaveText(["予想しよう。", "<b>質量</b>を変えてみよう。"]);
    await expect(page.locator(".instructions p").last()).toBeInViewport();
    await pupil.scrub(900);
    await pupil.press("次の衝突");
    expect(await pupil.numbers("#counts")).toEqual([2, 0, 0]);

    await pupil.predict(1, 3);
    await expect(page.locator(".mark")).toHaveText(["正しくは 0", "正解: 3"]);
    await expect(page.locator(".step.wrong h3")).toContainText("1");
    await pupil.reload();
    await expect(page.locator(".mark")).toHaveCount(2);
    await pupil.scrub(200);
    expect(await pupil.numbers("#counts")).toEqual([2, 1, 0]);

    await pupil.press("最初に戻る");
    await pupil.turnTo("円板");
    await expect(page.getByLabel("円板 0 の位置 x")).toBeDisabled();
    await expect(page.getByLabel("壁を描く")).toHaveCount(0);
    await pupil.set("円板 0 の質量", 1);
    await pupil.turnTo("課題");
    await pupil.predict(-1, 2);
    await expect(page.locator("#verdict")).toContainText("すべて正解");

    await pupil.press("新規");
    await pupil.reload();
    await pupil.turnTo("課題");
    await pupil.press("先生のシーンに戻る");
    await expect(page.locator(".answers button")).toBeVisible();
    expect(await pupil.fingerprint()).toBe(atStart);
  });
});

test("a prediction can be dragged", async ({ applet }) => {
  const { page } = applet;
  await applet.open("practice=5&grade=2");
  const handle = (await page.locator(".sketch .handle").first().boundingBox())!;
  await page.mouse.move(handle.x + 15, handle.y + 15);
  await page.mouse.down();
  await page.mouse.move(handle.x - 40, handle.y, { steps: 3 });
  await page.mouse.up();
  expect(Number(await page.locator(".answer input").first().inputValue())).toBeLessThan(0);
});

test("each usual mistake is laid at its own step", () => {
  // P = (3, 4), and V0 goes from (2, 0) to (1.4, -0.8), along P by -1.
  const disks = [
    { position: [-2, 0], velocity: [2, 0], radius: 3, mass: 3 },
    { position: [3, 5], velocity: [0, -1], radius: 2, mass: 1 },
  ];
  const teacher = engine();
  teacher.ask(
    { do: "open", name: "a.json", question: { collision: 1 } },
    new TextEncoder().encode(JSON.stringify({ disks })),
  );
  const slipIn = (first: number[]) => {
    teacher.ask({ do: "answer", first });
    const wishes = { colorBy: "own", trails: false, measure: false, still: false };
    const { step, slip } = unpackFrame(teacher.ask({ do: "frame", ...wishes })).verdict!;
    return [step, slip];
  };
  expect(slipIn([1.4, -0.8])).toEqual([undefined, undefined]);
  expect(slipIn([1.7, -0.4])).toEqual([1, "stuck"]);
  expect(slipIn([1.1, -1.2])).toEqual([1, "along"]);
  expect(slipIn([1, -0.5])).toEqual([2, "across"]);
  expect(slipIn([2 - 15, -20])).toEqual([3, "not_divided"]);
  expect(slipIn([1.4, 0.8])).toEqual([4, "components"]);
});

test("problems of every grade have round numbers that keep the momentum, and a set never changes", () => {
  const teacher = engine();
  const sheet = (grade: number, count: number) =>
    JSON.parse(
      teacher.ask({ do: "worksheet", problem: { set: 7, grade, number: 1 }, count }).text,
    ) as Explanation[];
  const givens = ({ bodies }: Explanation): string =>
    bodies.flatMap(({ mass, before }) => [mass, ...before.velocity]).join();
  for (const grade of [1, 2, 3, 4, 5]) {
    const problems = sheet(grade, 100);
    expect(new Set(problems.map(givens)).size).toBeGreaterThan(40);
    for (const of of problems) {
      expect(of.on_a_line).toBe(grade <= 3);
      for (const part of of.bodies.flatMap(({ after }) => after.velocity))
        expect(10 * part).toBeCloseTo(Math.round(10 * part), 9);
      for (const axis of [0, 1]) expect(of.after.momentum[axis]).toBeCloseTo(of.before.momentum[axis], 9);
    }
  }
  expect([1, 2, 3, 4, 5].map((grade) => givens(sheet(grade, 1)[0]))).toEqual([
    "4,6,0,2,0,0",
    "1,4,0,3,2,0",
    "2,8,0,5,1,0",
    "2,2,-1,2,0,0",
    "2,8,-2,1,-3,-4",
  ]);
});

test("a link gives a class the same problems, and the key on its own sheet has their answers", async ({
  applet,
}) => {
  const { page } = applet;
  await applet.open("");
  await applet.turnTo("Explain");
  await applet.press("Practise with problems");
  await page.getByLabel("Grade").selectOption("4");
  await expect(page.locator(".answer input")).toHaveCount(4);
  const pupil = await applet.another();
  expect(await pupil.open("", await page.getByLabel("Link to these problems").inputValue())).toBe(
    await applet.fingerprint(),
  );

  await applet.press("Worksheet");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".problems section")).toHaveCount(6);
  await expect(page.locator(".key, nav:visible, canvas:visible")).toHaveCount(0);
  expect((await page.pdf({ format: "Letter" })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  await page.emulateMedia({ media: "screen" });
  await applet.press("Key");
  for (const row of [0, 1]) {
    const cells = await page.locator(".key tbody tr").nth(row).locator("td").allTextContents();
    await expect(pupil.page.locator("h1")).toHaveText(`Problem ${row + 1}`);
    await pupil.predict(...cells.slice(0, 2).flatMap(numbersIn));
    await expect(pupil.page.locator("#verdict")).toContainText("All right");
    await pupil.press("Next problem");
  }
});

test("from the centre of mass a collision is a mirror, and graphs and units follow the disks", async ({
  applet,
}) => {
  const { page } = applet;
  await applet.open(linkTo(PAIR, "contact=1"));
  await page.getByLabel("View from the centre of mass").check();
  await applet.fingerprint();
  expect(
    (await page.locator(".balance tbody").first().locator("td").allTextContents()).flatMap(numbersIn),
  ).toEqual([1, -1, -2, 2]);
  await page.getByLabel("View from the centre of mass").uncheck();

  await applet.turnTo("World");
  await page.getByLabel("Units").selectOption("m, kg, s");
  await expect(page.locator("#energy")).toHaveText("4.5 J");
  await applet.turnTo("Measure");
  await applet.scrub(250);
  await page.getByRole("combobox", { name: "Graphs against time" }).selectOption("px");
  await expect(page.getByRole("img", { name: "Momentum x (kg·m/s)" })).toBeVisible();
  await applet.fingerprint();
  const levels = async (line: string, index: number): Promise<number[]> => [
    ...new Set(
      (await page.locator(`.chart .${line}`).nth(index).getAttribute("points"))!
        .split(" ")
        .map((point) => Number(point.split(",")[1])),
    ),
  ];
  // Disk 0 goes from 4 to 0, and disk 1 from -1 to 3, which is also the total.
  const [[four, zero], [minusOne, three], total] = [
    await levels("curve", 0),
    await levels("curve", 1),
    await levels("sum", 0),
  ];
  expect((minusOne - zero) / (four - zero)).toBeCloseTo(-1 / 4, 9);
  expect(total).toEqual([three]);
});
