// Each form of link that release 0.1.0 reads (tests/released/README.md).
import { readFileSync } from "node:fs";
import { expect, fromRoot, test } from "./applet";

const links = readFileSync(fromRoot("tests/released/links.txt"), "utf8")
  .trimEnd()
  .split("\n")
  .map((line) => line.split(" "));

for (const form of ["scene", "z", "example"]) {
  test(`links of version 0.1 with ${form}= open to the same bits`, async ({ applet }) => {
    const chosen = links.filter(([, fragment]) => fragment.startsWith(`${form}=`));
    expect(chosen.length).toBeGreaterThan(3);
    for (const [fingerprint, fragment] of chosen) {
      await applet.page.goto("about:blank"); // or the page would still show the last link's fingerprint
      expect(await applet.open(fragment), fragment).toBe(fingerprint);
      await expect(applet.page.getByRole("alert"), fragment).toBeHidden();
    }
  });
}
