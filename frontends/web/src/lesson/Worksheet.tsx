// Problems on paper, in place of the whole page. The key is a sheet of its own.
import { signal } from "@preact/signals";
import { ArrowLeft, Printer } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../controls/buttons";
import { TableHead } from "../controls/inputs";
import type { Explanation } from "../engine/explanation";
import type { Problem } from "../engine/protocol";
import { pause } from "../state/clock";
import { ask } from "../state/connection";
import { words } from "../text/language";
import { formatNumber } from "../text/numbers";
import { headed, unitOf } from "../text/units";
import { Givens, Sketch, velocityText } from "./Situation";

const PROBLEMS_ON_A_SHEET = 6;

export const worksheet = signal<{ first: Problem; collisions: Explanation[] } | undefined>(undefined);

export async function showWorksheet(first: Problem): Promise<void> {
  await pause();
  const collisions = JSON.parse(
    await ask({ do: "worksheet", problem: first, count: PROBLEMS_ON_A_SHEET }),
  ) as Explanation[];
  worksheet.value = { first, collisions };
  scrollTo(0, 0);
}

function Problems({ collisions, from }: { collisions: Explanation[]; from: number }): JSX.Element {
  const say = words.value;
  return (
    <div class="problems">
      {collisions.map((of, i) => (
        <section key={i}>
          <h2>{say.problemNumber(from + i)}</h2>
          <Sketch of={of} />
          <Givens of={of} />
          <p class="blanks">
            {[0, 1].map((disk) => (
              <span key={disk}>
                <b>V</b>
                <sub>{disk}</sub>′ = <i /> {unitOf("velocity")}
              </span>
            ))}
          </p>
        </section>
      ))}
    </div>
  );
}

function Key({ collisions, from }: { collisions: Explanation[]; from: number }): JSX.Element {
  const say = words.value;
  const titles = [
    headed(say.velocityAfter(0), "velocity"),
    headed(say.velocityAfter(1), "velocity"),
    headed(say.energyBefore, "energy"),
    headed(say.energyAfter, "energy"),
  ];
  return (
    <table class="balance key">
      <TableHead titles={["", ...titles]} />
      <tbody>
        {collisions.map((of, i) => (
          <tr key={i}>
            <th scope="row">{say.problemNumber(from + i)}</th>
            {of.bodies.map(({ after }, disk) => (
              <td key={disk}>{velocityText(of, after.velocity)}</td>
            ))}
            <td>{formatNumber(of.before.energy, 6)}</td>
            <td>{formatNumber(of.after.energy, 6)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Worksheet(): JSX.Element | null {
  const [say, sheet] = [words.value, worksheet.value];
  const [isKey, setKey] = useState(false);
  if (!sheet) return null;
  const { first, collisions } = sheet;
  const Content = isKey ? Key : Problems;
  return (
    <main class="worksheet">
      <nav class="actions">
        <Button icon={ArrowLeft} label={say.back} onClick={() => (worksheet.value = undefined)} />
        <div class="segmented">
          <Button label={say.problems} pressed={!isKey} onClick={() => setKey(false)} />
          <Button label={say.key} pressed={isKey} onClick={() => setKey(true)} />
        </div>
        <Button class="primary" icon={Printer} label={say.print} onClick={() => print()} />
      </nav>
      <header>
        <h1>{isKey ? say.key : say.worksheetTitle}</h1>
        {!isKey && (
          <p class="blanks">
            <span>
              {say.pupilsName} <i />
            </span>
          </p>
        )}
        <p class="hint">
          {say.grades[first.grade - 1]} · {say.set} {first.set}
        </p>
      </header>
      {!isKey && <p>{say.worksheetTask}</p>}
      <Content collisions={collisions} from={first.number} />
    </main>
  );
}
