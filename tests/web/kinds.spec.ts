import { expect, linkTo, summary, test } from "./applet";

test("the counts are the command line's, and the thermostat is set in mid-run", async ({ applet }) => {
  await applet.open("example=equilibrium&until=50");
  await applet.turnTo("Measure");
  const { kinds } = summary("equilibrium", "--until", 50) as unknown as {
    kinds: Record<string, { at_stop: number }>;
  };
  await expect(applet.page.locator("#kind-counts dd")).toHaveText(
    [kinds.A, kinds.B].map(({ at_stop }) => String(at_stop)),
  );
  await applet.set("kT of the thermostat", 9);
  const fingerprint = await applet.scrub(400);
  expect(await applet.exactly("#present-temperature")).toBeGreaterThan(7);
  expect(summary(await applet.save("Save the scene"), "--until", 80).fingerprint).toBe(fingerprint);

  await applet.open("example=gas");
  await applet.turnTo("Measure");
  await expect(applet.page.locator("#kind-counts, [aria-label*=thermostat]")).toHaveCount(0);
});

test("a reacting collision is explained with its energies", async ({ applet }) => {
  const disks = [
    { position: [0, 0], velocity: [1, 0], kind: "A" },
    { position: [3, 0], velocity: [-1, 0], kind: "A" },
  ];
  const reactions = [{ from: ["A", "A"], to: ["B", "B"], activation: 0.5, release: 3 }];
  await applet.open(linkTo({ disks, reactions }, "contact=1"));
  await applet.turnTo("Explain");
  await expect(applet.page.getByText("they part with E′ = 4.")).toBeVisible();
  expect(await applet.numbers("#energy")).toEqual([4]);
});
