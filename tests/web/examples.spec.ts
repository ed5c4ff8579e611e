import { statSync } from "node:fs";
import { carom, expect, fromRoot, linkTo, PAGE, summary, test } from "./applet";

// By their places in it. A reaction goes by its equation.
function meansIn(json: unknown, path: string[] = []): [string, number][] {
  if (typeof json !== "object" || json === null) return [];
  if ("status" in json && "value" in json) return [[path.join("."), json.value as number]];
  return Object.entries(json).flatMap(([key, value]) =>
    meansIn(value, [...path, (value as { equation?: string } | null)?.equation ?? key]),
  );
}

test("every example has the command line's fingerprint and all its means, and its whole caption", async ({
  applet,
}) => {
  await applet.open("");
  await applet.page.locator("[data-example]").first().waitFor({ state: "attached" });
  const buttons = await applet.page.locator("[data-example]").all();
  const names = await Promise.all(buttons.map(async (each) => (await each.getAttribute("data-example"))!));
  expect(names).toEqual(carom("examples").match(/^[a-z][\w-]*/gm));
  await applet.turnTo("Measure");

  for (const name of names) {
    const scene = JSON.parse(carom("examples", name)) as { title: string; until: number };
    const time = (100 * scene.until) / 1000;
    const ran = summary(name, "--until", time);
    const expected = ran.fingerprint;
    await applet.open(linkTo(scene, `until=${time}`));
    await expect(applet.page.locator("h1")).toHaveText(scene.title);
    expect(await applet.fingerprint(), name).toBe(expected);
    expect(await applet.scrub(250), name).toBe(summary(name, "--until", await applet.time()).fingerprint);
    await applet.scrub(30);
    expect(await applet.scrub(100), name).toBe(expected);

    const shown = await applet.page
      .locator("[data-mean]")
      .evaluateAll((cells: HTMLElement[]) =>
        Object.fromEntries(cells.map(({ dataset, title }) => [dataset.mean!, Number(title)])),
      );
    // The summary has each wall's pressure twice, and the page once.
    for (const [path, value] of meansIn(ran))
      expect(
        shown[path] ?? shown[path.replace(/^pressure_(\w+)$/, "surfaces.$1.pressure")],
        `${name} ${path}`,
      ).toBe(value + 0);
    expect(
      await applet.page.locator(".caption p").evaluate((line) => line.scrollHeight - line.clientHeight),
      name,
    ).toBe(0);
  }
});

test.describe("in a Japanese browser on a phone", () => {
  test.use({ locale: "ja-JP", viewport: { width: 360, height: 740 }, hasTouch: true });

  test("the examples are translated, every panel fits, and every control has a name", async ({ applet }) => {
    const { page } = applet;
    await applet.open("example=glancing&contact=1");
    for (const tab of await page.getByRole("tab").all()) {
      await tab.tap();
      await applet.fingerprint();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      expect(await page.locator("body").ariaSnapshot()).not.toMatch(
        /- (button|slider|textbox|combobox|switch|tab)(:| \[|$)/m,
      );
    }
    await applet.turnTo("環境");
    await page.getByRole("slider").last().scrollIntoViewIfNeeded();
    await expect(applet.stage).toBeInViewport({ ratio: 0.99 });
    await applet.turnTo("サンプル");
    await expect(page.locator(".gallery li").first()).toBeVisible();
    for (const line of await page.locator(".gallery :is(strong, span)").allTextContents()) {
      expect(line).toMatch(/[ぁ-鿿]/);
    }
    await applet.press("English");
    await expect(page.locator("h1")).toHaveText("A glancing blow");
  });
});

test.describe("with motion allowed", () => {
  test.use({ contextOptions: { reducedMotion: "no-preference" } });

  test("the page is under 3 MB, and opens on disks that already move", async ({ applet }) => {
    expect(statSync(fromRoot("build/applet/index.html")).size).toBeLessThan(3e6);
    await applet.page.goto(PAGE);
    await expect(applet.page.locator("#counts")).toHaveText(/ [1-9]\d* collision/);
    await applet.press("Pause");
    expect(await applet.fingerprint()).toBe(summary("box", "--until", await applet.time()).fingerprint);
  });
});
