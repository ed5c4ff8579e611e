// Every mean that the engine gives for the scene, with its error.
import { Download, TimerReset } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../controls/buttons";
import { Section } from "../controls/inputs";
import type { Frame } from "../engine/frame";
import { meanAt, partsOfPath, pathsOf, type Means, type Readings } from "../engine/readings";
import { WALLS } from "../engine/rules";
import { saveReadings } from "../share/files";
import { send } from "../state/connection";
import { complain } from "../state/notice";
import { probed } from "../state/store";
import { worded, words } from "../text/language";
import { formatEstimate, formatNumber } from "../text/numbers";
import { meanName, quantityName } from "./names";

interface RowsProps {
  means: Means;
  paths?: string[];
  nameOf?: (path: string) => string;
}

export function MeanRows({ means, paths = pathsOf(means), nameOf = meanName }: RowsProps): JSX.Element {
  return (
    <dl class="averages">
      {paths.map((path) => {
        const { value, error, status } = meanAt(means, path)!;
        return (
          <div key={path}>
            <dt>{nameOf(path)}</dt>
            <dd data-mean={path} title={String(value)}>
              {formatEstimate(value, error)}
            </dd>
            <dd class="status">{path !== "area" && words.value.statuses[status]}</dd>
          </div>
        );
      })}
    </dl>
  );
}

export function Averages({
  frame,
  readings: { now, notes },
}: {
  frame: Frame;
  readings: Readings;
}): JSX.Element {
  const say = words.value;
  return (
    <Section title={say.averages(formatNumber(now.from))}>
      <div class="actions even">
        <Button
          icon={TimerReset}
          label={say.measureAfresh}
          disabled={frame.collisions === 0}
          onClick={() => void send({ do: "measure_afresh" })}
        />
        <Button
          once
          icon={Download}
          label={say.saveReadings}
          onClick={() => void saveReadings().catch(complain)}
        />
      </div>
      <MeanRows means={now} paths={pathsOf(now).filter((path) => partsOfPath(path).group !== "surfaces")} />
      <p class="hint">{[...notes.map((note) => worded(note)), say.averagesHint].join(" ")}</p>
    </Section>
  );
}

const isWall = (name: string): boolean => WALLS.some((wall) => wall === name);

interface SurfaceProps {
  name: string;
  means: Means;
  paths: string[];
  isProbed: boolean;
  isOpen: boolean;
}

function Surface({ name, means, paths, isProbed, isOpen }: SurfaceProps): JSX.Element {
  const say = words.value;
  const box = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (!isProbed || !box.current) return;
    box.current.open = true;
    box.current.scrollIntoView({ block: "nearest" });
  }, [isProbed, paths.length]);
  return (
    <details ref={box} class={`surface ${isProbed ? "probed" : ""}`} open={isOpen || undefined}>
      <summary>{say.surface(name)}</summary>
      <MeanRows means={means} paths={paths} nameOf={quantityName} />
      {paths.length === 0 && <p class="hint">{say.measure.nothingYet}</p>}
    </details>
  );
}

export function Surfaces({ frame, means }: { frame: Frame; means: Means }): JSX.Element | null {
  const say = words.value.measure;
  const chosen = typeof probed.value === "string" ? probed.value : frame.probedName;
  const bySurface = new Map<string, string[]>(chosen ? [[chosen, []]] : []);
  for (const path of pathsOf(means)) {
    const { group, owner } = partsOfPath(path);
    if (group === "surfaces") bySurface.set(owner, [...(bySurface.get(owner) ?? []), path]);
  }
  // What is inside the box comes first, and is open unless there is much of it.
  const inside = [...bySurface.keys()].filter((name) => !isWall(name));
  const names = [...inside, ...WALLS.filter((wall) => bySurface.has(wall))];
  if (names.length === 0) return null;
  return (
    <Section title={say.surfaces}>
      <p class="hint">{say.surfacesHint}</p>
      {names.map((name) => (
        <Surface
          key={name}
          {...{ name, means }}
          paths={bySurface.get(name) ?? []}
          isProbed={name === chosen}
          isOpen={!isWall(name) && inside.length <= 2}
        />
      ))}
    </Section>
  );
}
