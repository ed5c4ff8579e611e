// Each form of link that release 0.1.0 reads (tests/released/README.md).
import { readFileSync } from "node:fs";
import { expect, fromRoot, summary, test, type Applet } from "./applet";

const linksIn = (path: string): string[][] =>
  readFileSync(fromRoot(`tests/released/${path}`), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split(" "));
const links = [...linksIn("links.txt"), ...linksIn("1153b4f/links.txt")];
const linksWith = (form: string): string[][] => links.filter(([, link]) => link.startsWith(`${form}=`));

async function expectToOpen(applet: Applet, fragment: string, fingerprint: string): Promise<void> {
  await applet.page.goto("about:blank"); // or the page would still show the last link's fingerprint
  expect(await applet.open(fragment), fragment).toBe(fingerprint);
  await expect(applet.page.getByRole("alert"), fragment).toBeHidden();
}

for (const form of ["scene", "z", "grade"]) {
  test(`links of version 0.1 with ${form}= open to the same bits`, async ({ applet }) => {
    expect(linksWith(form).length).toBeGreaterThan(2);
    for (const [fingerprint, fragment] of linksWith(form)) await expectToOpen(applet, fragment, fingerprint);
  });
}

test("a link to an example follows that example", async ({ applet }) => {
  expect(linksWith("example").length).toBeGreaterThan(3);
  for (const [, fragment] of linksWith("example")) {
    const fields = new URLSearchParams(fragment.replace("+", "%2B"));
    const contact = fields.get("contact");
    const stop = contact ? ["--contacts", contact] : ["--until", fields.get("until") ?? 0];
    await expectToOpen(applet, fragment, summary(fields.get("example") ?? "", ...stop).fingerprint);
  }
});

test("a lesson of version 0.1 keeps its words, questions and locks, as a link and as a page", async ({
  applet,
}) => {
  const { page } = applet;
  const [[fingerprint, fragment]] = linksIn("1153b4f/links.txt");
  const expectLesson = async (): Promise<void> => {
    await expect(page.locator(".instructions p")).toHaveText([
      "Predict both velocities.",
      "質量を変えてみよう。",
    ]);
    await expect(page.locator(".answer input")).toHaveCount(2);
    expect(await applet.fingerprint()).toBe(fingerprint);
    await applet.turnTo("Disks");
    await expect(page.getByLabel("Position x of disk 0")).toBeDisabled();
    await expect(page.getByLabel("Mass of disk 0")).toHaveValue("5");
  };
  await applet.open(fragment);
  await expectLesson();

  await page.goto("about:blank");
  await applet.open("example=gas");
  await page.locator('input[type="file"]').setInputFiles(fromRoot("tests/released/1153b4f/saved-page.html"));
  await expectLesson();
});
