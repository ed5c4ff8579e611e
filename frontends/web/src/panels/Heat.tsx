// The controls of temperature. Whatever may appear comes last, so that nothing moves under the pointer.
import { ArrowLeftRight, Flame, Snowflake } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../controls/buttons";
import { Field, Switch } from "../controls/inputs";
import type { Frame } from "../engine/frame";
import { WALLS, type Wall } from "../engine/rules";
import { changes, edit } from "../state/editing";
import { words } from "../text/language";

const HEATING = 1.25; // of every velocity

// One field for all hot walls while they agree, and otherwise one each.
function WallTemperatures({ thermal }: { thermal: number[] }): JSX.Element {
  const say = words.value;
  const hot = WALLS.filter((_, index) => thermal[index] > 0);
  const groups = new Set(thermal.filter(Boolean)).size === 1 ? [hot] : hot.map((wall) => [wall]);
  const set = (walls: Wall[], temperature: number): void =>
    void edit(changes(...walls.map((wall) => ({ wall_temperature: { [wall]: temperature } }))));
  return (
    <>
      {groups.map((walls) => (
        <div key={walls.join()} class="fields">
          <Field
            label={
              groups.length === 1 ? say.wallTemperature : say.walls.temperatureOf(say.walls.names[walls[0]])
            }
            value={thermal[WALLS.indexOf(walls[0])]}
            onCommit={(temperature) => set(walls, temperature)}
          />
        </div>
      ))}
    </>
  );
}

export function Heat({ world: { box, thermostat } }: { world: Frame["world"] }): JSX.Element {
  const say = words.value;
  const scale = (factor: number): void => void edit(changes({ scale_velocities: factor }));
  return (
    <>
      <div class="actions even">
        <Button icon={Flame} label={say.heat} onClick={() => scale(HEATING)} />
        <Button icon={Snowflake} label={say.cool} onClick={() => scale(1 / HEATING)} />
        <Button icon={ArrowLeftRight} label={say.reverse} onClick={() => scale(-1)} />
      </div>
      {thermostat !== undefined && (
        <div class="fields">
          <Field
            label={say.thermostat}
            value={thermostat}
            onCommit={(temperature) => void edit(changes({ thermostat: { temperature } }))}
          />
        </div>
      )}
      {box?.periodic.includes(false) && (
        <Switch
          label={say.holdTemperature}
          on={box.thermal.some(Boolean)}
          onChange={(on) => void edit({ edit: "hold_temperature", on })}
        />
      )}
      {box && <WallTemperatures thermal={box.thermal} />}
    </>
  );
}
