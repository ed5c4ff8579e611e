// Random work, with Undo, Redo, reloads and links in between, against a model of what the document should be.
import { expect, linkTo, PAIR, test, type Applet } from "./applet";

interface View {
  color: string;
  speed: string;
  units: string;
}
interface Work {
  opening: number;
  mass: number;
  points: number;
  instructions: string;
  locksMasses: boolean; // in the draft
  isOnTrial: boolean; // the open scene is that lesson
  view: View;
}

const USUAL: View = { color: "own", speed: "1", units: "" };
const MENUS = { color: "Colour", speed: "Speed of the clock", units: "Units" };
const CHOICES = {
  color: ["own", "speed", "mass"],
  speed: ["0.5", "1", "4"],
  units: ["", "m, kg, s", "cm, g, s"],
};

// A linear congruential generator, with the constants of Numerical Recipes.
function chooser(seed: number): <Item>(items: Item[]) => Item {
  return (items) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((seed / 2 ** 32) * items.length)];
  };
}

async function observe(applet: Applet): Promise<Omit<Work, "opening" | "isOnTrial"> & { isLocked: boolean }> {
  const { page } = applet;
  await applet.turnTo("Disks");
  const [mass, isLocked] = [
    await applet.field("Mass of disk 0"),
    await page.getByLabel("Mass of disk 0").isDisabled(),
  ];
  await applet.turnTo("Measure");
  await applet.fingerprint();
  const points = await page.locator("#kept-points tbody tr").count();
  await applet.turnTo("World");
  const [color, speed, units] = await Promise.all(
    Object.values(MENUS).map((label) => page.getByLabel(label).inputValue()),
  );
  await applet.press("Share");
  const instructions = await page.getByLabel("Instructions").inputValue();
  const locksMasses =
    (await page.locator(".choices button", { hasText: "Masses" }).getAttribute("aria-pressed")) === "true";
  await applet.press("Close");
  return { mass, isLocked, points, instructions, locksMasses, view: { color, speed, units } };
}

for (const seed of [1, 2]) {
  test(`the whole document is as it should be after random actions, seed ${seed}`, async ({ applet }) => {
    const [{ page }, oneOf] = [applet, chooser(seed * 7919)];
    let work: Work = {
      opening: 0,
      mass: 2,
      points: 0,
      instructions: "",
      locksMasses: false,
      isOnTrial: false,
      view: USUAL,
    };
    let [undo, redo]: Work[][] = [[], []];
    let count = 0;
    const isLocked = (): boolean => work.isOnTrial && work.locksMasses;
    const step = (changes: Partial<Work>): void => {
      [undo, redo] = [[...undo, work], []];
      work = { ...work, ...changes };
    };
    const travel = async (name: string, from: Work[], to: Work[]): Promise<void> => {
      const next = from.pop();
      if (!next) return;
      await applet.press(name);
      to.push(work);
      work = { ...next, view: next.opening === work.opening ? work.view : next.view };
    };
    const openForm = async (): Promise<void> => {
      await applet.press("Share");
      if (!(await page.getByLabel("Instructions").isVisible()))
        await page.getByText("Make it a lesson").click();
    };
    const actions: Record<string, () => Promise<unknown>> = {
      async mass() {
        if (isLocked()) return;
        await applet.turnTo("Disks");
        await applet.press("Back to the start");
        await applet.set("Mass of disk 0", 2 + count);
        step({ mass: 2 + count });
      },
      async point() {
        await applet.turnTo("Measure");
        await applet.scrub(20 + count);
        await applet.press("Keep this point");
        step({ points: work.points + 1 });
      },
      async view() {
        const name = oneOf(["color", "speed", "units"] as (keyof View)[]);
        work = { ...work, view: { ...work.view, [name]: oneOf(CHOICES[name]) } };
        await applet.turnTo("World");
        await page.getByLabel(MENUS[name]).selectOption(work.view[name]);
      },
      async write() {
        await openForm();
        await page.getByLabel("Instructions").fill(`Text ${count}`);
        await applet.press("Masses");
        await applet.press("Close");
        step({ instructions: `Text ${count}`, locksMasses: !work.locksMasses });
      },
      async tryAsPupil() {
        if (!work.instructions) return;
        await openForm();
        await applet.press("Try it as a pupil");
        await expect(page.getByRole("dialog")).toBeHidden();
        step({ opening: count, isOnTrial: true });
      },
      async new() {
        await applet.press("New");
        step({ opening: count, mass: 2, points: 0, isOnTrial: false, view: USUAL });
      },
      async text() {
        if (isLocked()) return;
        await applet.turnTo("World");
        await applet.press("Edit as text");
        await applet.press("Apply");
        await expect(page.getByRole("dialog")).toBeHidden();
        step({ opening: count });
      },
      undo: () => travel("Undo", undo, redo),
      undoTwice: () => travel("Undo", undo, redo).then(() => travel("Undo", undo, redo)),
      redo: () => travel("Redo", redo, undo),
      reload: () => applet.reload(),
      async link() {
        const other = await applet.another();
        expect(await other.open("", await applet.link())).toBe(await applet.fingerprint());
        expect({ ...work, isLocked: work.locksMasses }).toMatchObject(await observe(other));
        await other.page.close();
      },
    };

    await applet.open(linkTo(PAIR));
    const story: string[] = [];
    // Each action comes three times, in a random order.
    const left = Object.keys(actions).flatMap((name) => [name, name, name]);
    while (left.length > 0) {
      count++;
      story.push(...left.splice(left.indexOf(oneOf(left)), 1));
      await actions[story.at(-1)!]();
      if (/undo|redo|reload/.test(story.at(-1)!))
        expect({ ...work, isLocked: isLocked() }, story.join(" ")).toMatchObject(await observe(applet));
    }
  });
}
