import { useSignal, type Signal } from "@preact/signals";
import { Sparkles } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../controls/buttons";
import { Choice, Dropdown, EditSlider, Field, Section, Slider, type Range } from "../controls/inputs";
import type { Box, Frame } from "../engine/frame";
import type { Edges } from "../engine/protocol";
import { RulesSection } from "../rules/RulesSection";
import { roundStep, sizeOf } from "../stage/geometry";
import { FEW } from "../stage/picture";
import type { Units } from "../state/contents";
import { changes, edit, nextLooks, presentKind } from "../state/editing";
import { locks } from "../state/lesson";
import { chosenKind, readable } from "../state/store";
import { viewing } from "../state/view";
import { words } from "../text/language";
import { formatCount, formatNumber } from "../text/numbers";
import { Heat } from "./Heat";

const GAS_SIZES = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];

function Laws({ frame: { world, guides, rules } }: { frame: Frame }): JSX.Element {
  const say = words.value;
  const [across, up] = world.gravity;
  // At the end of the slider, a disk of the usual speed rises a small part of the scene.
  const strongest = Math.max(roundStep((6 * guides.speed ** 2) / sizeOf(guides)), -up);
  return (
    <Section title={say.laws}>
      {!world.table && (
        <EditSlider
          label={say.gravity}
          value={-up}
          text={formatNumber(-up, 3)}
          range={[0, strongest, strongest / 100]}
          editFor={(down) => changes({ gravity: [across, 0 - down] })}
        />
      )}
      <EditSlider
        label={say.elasticity}
        value={world.restitution}
        text={world.restitution.toFixed(2)}
        range={[0, 1, 0.01]}
        editFor={(restitution) => changes({ restitution })}
      />
      {world.restitution === 0 && !rules?.stick && <p class="note">{say.noSticking}</p>}
      <EditSlider
        label={say.wallElasticity}
        value={world.wallRestitution}
        text={world.wallRestitution.toFixed(2)}
        range={[0, 1, 0.01]}
        editFor={(wall_restitution) => changes({ wall_restitution })}
      />
    </Section>
  );
}

function BoxSettings({ box }: { box?: Box }): JSX.Element {
  const say = words.value;
  const now: Edges = !box ? "none" : box.periodic.includes(true) ? "periodic" : "walls";
  return (
    <Section title={say.box}>
      <div class="segmented" role="group" aria-label={say.box}>
        {(["walls", "periodic", "none"] as const).map((edges) => (
          <Button
            key={edges}
            label={say.edges[edges]}
            pressed={edges === now}
            onClick={() => void (edges !== now && edit({ edit: "set_edges", edges }))}
          />
        ))}
      </div>
      {box && (
        <div class="fields">
          {(["right", "top"] as const).map((wall, axis) => (
            <Field
              key={wall}
              label={say.sizes[axis]}
              value={box.max[axis] - box.min[axis]}
              onCommit={(size) =>
                void edit({ edit: "resize_box", squeeze: true, [wall]: box.min[axis] + size })
              }
            />
          ))}
        </div>
      )}
      {box?.periodic.includes(false) && <p class="hint">{say.pistonHint}</p>}
    </Section>
  );
}

function slider(label: string, state: Signal<number>, text: string, range: Range): JSX.Element {
  return <Slider {...{ label, text, range }} value={state.value} onInput={(to) => (state.value = to)} />;
}

function NewGas(): JSX.Element {
  const say = words.value;
  const [size, percent, speed] = [useSignal(4), useSignal(10), useSignal(1)];
  const kinds = readable.value?.rules?.kinds ?? [];
  const disks = GAS_SIZES[size.value];
  const add = async (): Promise<void> => {
    const gas = { disks, coverage: percent.value / 100, speed: speed.value, ...nextLooks() };
    // The arrows that suited a few disks would hide a gas.
    if ((await edit({ edit: "add_gas", ...gas })) && disks > FEW) viewing.arrows.set(false);
  };
  return (
    <Section title={say.gas}>
      {slider(say.gasDisks, size, formatCount(disks), [0, GAS_SIZES.length - 1, 1])}
      {slider(say.gasCoverage, percent, `${percent.value}%`, [1, 80, 1])}
      {slider(say.gasSpeed, speed, `${speed.value}×`, [0, 3, 0.1])}
      {kinds.length > 0 && (
        <Choice
          label={say.rules.kind}
          value={presentKind()}
          options={kinds.map(({ kind }) => [kind, kind])}
          onChange={(kind) => (chosenKind.value = kind)}
          shown
        />
      )}
      <Button once icon={Sparkles} label={say.addGas} onClick={() => void add()} />
    </Section>
  );
}

const USUAL_UNITS = ["m, kg, s", "cm, g, s", "mm, g, s", "ft, lb, s", "nm, u, ps"];

function UnitNames(): JSX.Element {
  const [say, chosen] = [words.value, viewing.units.value?.join(", ") ?? ""];
  return (
    <Section title={say.units}>
      <Dropdown
        label={say.units}
        value={chosen}
        options={[...new Set(["", ...USUAL_UNITS, chosen])].map((names) => [names, names || say.noUnits])}
        onChange={(names) => viewing.units.set(names ? (names.split(", ") as Units) : undefined)}
      />
      <p class="hint">{say.unitsHint}</p>
    </Section>
  );
}

export function WorldPanel(): JSX.Element | null {
  const frame = readable.value;
  if (!frame) return null;
  return (
    <>
      <fieldset disabled={locks.value.includes("world")}>
        <Laws frame={frame} />
        <RulesSection frame={frame} />
        <Section title={words.value.temperature}>
          <Heat world={frame.world} />
        </Section>
        <BoxSettings box={frame.world.box} />
        <NewGas />
      </fieldset>
      <UnitNames />
    </>
  );
}
