// Friction at contacts, and the table.
import type { JSX } from "preact";
import { Field, Switch } from "../controls/inputs";
import type { Table } from "../engine/rules";
import { changes, edit } from "../state/editing";
import { words } from "../text/language";
import { Card } from "./cards";
import { setRules, type Present } from "./editing";

export function FrictionCard({ rules }: { rules: Present }): JSX.Element {
  const say = words.value.spin;
  const keys = ["friction", "wall_friction", "tangential_restitution"] as const;
  return (
    <Card title={say.friction} onRemove={() => void edit(changes({ friction: 0 }, { wall_friction: 0 }))}>
      <div class="fields">
        {keys.map((key) => (
          <Field
            key={key}
            allowsInfinity={key !== "tangential_restitution"}
            label={say.coefficients[key]}
            value={rules[key] === "infinite" ? Infinity : rules[key]}
            onCommit={(value) => void edit(changes({ [key]: value === Infinity ? "infinite" : value }))}
          />
        ))}
      </div>
    </Card>
  );
}

export function TableCard({ table }: { table: Table }): JSX.Element {
  const say = words.value.spin;
  const set = (values: Partial<Table>): void =>
    setRules((rules) => ({ table: { ...table, ...rules.table, ...values } }));
  const keys = (["g", "sliding", "rolling", "spinning"] as const).filter(
    (key) => key !== "rolling" || table.rolling !== undefined,
  );
  return (
    <Card title={say.table} onRemove={() => void edit({ edit: "remove_table" })}>
      <Switch
        label={say.balls}
        on={table.rolling !== undefined}
        onChange={(on) => set({ rolling: on ? table.sliding / 20 : undefined })}
      />
      <div class="fields">
        {keys.map((key) => (
          <Field
            key={key}
            label={say.coefficients[key]}
            value={table[key] ?? 0}
            onCommit={(value) => set({ [key]: value })}
          />
        ))}
      </div>
    </Card>
  );
}
