// One rule each, with the controls for its keys.
import { Paintbrush, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { IconButton } from "../controls/buttons";
import { Choice, Field } from "../controls/inputs";
import type { Kind, Membrane, PairRule, PassRule, Reaction, Source } from "../engine/rules";
import { changes, edit, presentKind } from "../state/editing";
import { takeTool, tool } from "../state/screen";
import { chosenKind } from "../state/store";
import { words } from "../text/language";
import { editRules, removeItem, setItem } from "./editing";

export interface Of<Item> {
  item: Item;
  index: number;
  kinds: Kind[];
  energy: number; // a usual one in this scene
}

interface CardProps {
  title: string;
  onRemove?: () => void;
  children?: ComponentChildren;
}

export function Card({ title, onRemove, children }: CardProps): JSX.Element {
  return (
    <div class="rule" role="group" aria-label={title}>
      <header class="row">
        <h3>{title}</h3>
        {onRemove && <IconButton once icon={X} label={words.value.rules.remove(title)} onClick={onRemove} />}
      </header>
      {children}
    </div>
  );
}

const named = (kinds: Kind[]): [string, string][] => kinds.map(({ kind }) => [kind, kind]);

export function KindRow({ item: { kind, color } }: Of<Kind>): JSX.Element {
  const say = words.value.rules;
  const rename = (to: string): void => editRules(() => ({ edit: "rename_kind", from: kind, to }));
  const isInHand = tool.value === "kind" && presentKind() === kind;
  return (
    <div class="row kind">
      <input
        type="color"
        aria-label={say.colorOf(kind)}
        value={color}
        onChange={({ currentTarget: { value } }) =>
          editRules(() => ({ edit: "color_kind", kind, color: value }))
        }
      />
      <input
        key={kind}
        type="text"
        aria-label={say.nameOf(kind)}
        defaultValue={kind}
        onChange={({ currentTarget: field }) => {
          if (field.value.trim()) rename(field.value.trim());
          field.value = kind;
        }}
      />
      <IconButton
        icon={Paintbrush}
        label={say.give(kind)}
        pressed={isInHand}
        onClick={() => {
          chosenKind.value = kind;
          takeTool(isInHand ? "select" : "kind");
        }}
      />
      <IconButton once icon={X} label={say.remove(kind)} onClick={() => rename("")} />
    </div>
  );
}

export function PairCard({ item, index, kinds, energy }: Of<PairRule>): JSX.Element {
  const say = words.value.rules;
  const set = (values: (pair: PairRule) => Partial<PairRule>): void => setItem("pairs", index, values);
  const manner = item.collide === false ? "pass" : item.stick ? "stick" : item.well ? "well" : "bounce";
  const manners: Record<string, Partial<PairRule>> = {
    bounce: { restitution: 1 },
    stick: { stick: true },
    pass: { collide: false },
    well: { well: { range: 1.5, depth: 2 * energy } },
  };
  const nothing = { restitution: undefined, stick: undefined, collide: undefined, well: undefined };
  const { well } = item;
  return (
    <Card title={say.pair} onRemove={() => removeItem("pairs", index)}>
      <div class="row equation">
        {item.kinds.map((kind, side) => (
          <Choice
            key={side}
            label={say.sides[side]}
            value={kind}
            options={[["*", say.anyDisk], ...named(kinds)]}
            onChange={(to) => set((pair) => ({ kinds: pair.kinds.with(side, to) }))}
          />
        ))}
        <Choice
          label={say.manner}
          value={manner}
          options={Object.entries(say.manners)}
          onChange={(to) => set(() => ({ ...nothing, ...manners[to] }))}
        />
      </div>
      <div class="fields">
        {item.restitution !== undefined && (
          <Field
            label={say.elasticity}
            value={item.restitution}
            onCommit={(restitution) => set(() => ({ restitution }))}
          />
        )}
        {well &&
          (["range", "depth"] as const).map((key) => (
            <Field
              key={key}
              label={say[key]}
              value={well[key]}
              onCommit={(value) => set((pair) => ({ well: { ...well, ...pair.well, [key]: value } }))}
            />
          ))}
      </div>
    </Card>
  );
}

// One disk cannot turn into the kind that it has. So choosing the kind of the other end turns the reaction round.
function withKind({ from, to }: Reaction, end: "from" | "to", side: number, kind: string): Partial<Reaction> {
  const ends = { from, to, [end]: { from, to }[end].toSpliced(side, 1, kind).filter(Boolean) };
  if (from.length > 1 || ends.from[0] !== ends.to[0]) return ends;
  return { from: to, to: from };
}

export function ReactionCard({ item, index, kinds }: Of<Reaction>): JSX.Element {
  const say = words.value.rules;
  const isAlone = item.from.length === 1;
  const set = (values: (reaction: Reaction) => Partial<Reaction>): void =>
    setItem("reactions", index, values);
  const choices = (end: "from" | "to"): JSX.Element[] =>
    item.from.map((_, side) => (
      <Choice
        key={side}
        label={say.ends[end][side]}
        value={item[end].at(side)}
        options={[
          ...named(kinds).filter(([kind]) => end === "from" || item.to.length > 0 || kind !== item.from[0]),
          ...(isAlone && end === "to" ? [["", say.nothing] as const] : []),
        ]}
        onChange={(kind) => set((reaction) => withKind(reaction, end, side, kind))}
      />
    ));
  const field = (
    key: "activation" | "release" | "probability" | "after" | "rate",
    usual = 0,
  ): JSX.Element => (
    <Field label={say[key]} value={item[key] ?? usual} onCommit={(value) => set(() => ({ [key]: value }))} />
  );
  const wait = item.after ?? 1 / (item.rate ?? 1);
  return (
    <Card title={isAlone ? say.decay : say.reaction} onRemove={() => removeItem("reactions", index)}>
      <div class="row equation">
        {choices("from")} → {choices("to")}
      </div>
      {isAlone ? (
        <div class="fields">
          <Choice
            label={say.timing}
            value={item.after ? "after" : "rate"}
            options={Object.entries(say.timings)}
            onChange={(to) =>
              set(() =>
                to === "after" ? { after: wait, rate: undefined } : { rate: 1 / wait, after: undefined },
              )
            }
          />
          {field(item.after ? "after" : "rate")}
        </div>
      ) : (
        <div class="fields">
          {field("activation")}
          {field("release")}
          {field("probability", 1)}
        </div>
      )}
    </Card>
  );
}

export function SourceCard({ item, index, kinds }: Of<Source>): JSX.Element {
  const say = words.value.rules;
  const setDisk = (values: Partial<Source["disk"]>): void =>
    setItem("sources", index, ({ disk }) => ({ disk: { ...disk, ...values } }));
  const pace = item.every ? "every" : "rate";
  return (
    <Card title={say.source} onRemove={() => removeItem("sources", index)}>
      <div class="fields">
        <Field
          label={say[pace]}
          value={item[pace] ?? 0}
          onCommit={(value) => setItem("sources", index, () => ({ [pace]: value }))}
        />
        <Field
          label={words.value.fields.radius}
          value={item.disk.radius}
          onCommit={(radius) => setDisk({ radius })}
        />
        {kinds.length > 0 && (
          <Choice
            shown
            label={say.kind}
            value={item.disk.kind}
            options={[["", "–"], ...named(kinds)]}
            onChange={(kind) => setDisk({ kind, color: undefined })}
          />
        )}
      </div>
    </Card>
  );
}

export function MembraneCard({
  item: { obstacle, isClosed, passes },
  index,
  kinds,
}: Of<Membrane>): JSX.Element {
  const say = words.value.rules;
  const sides = isClosed ? (["inside", "outside"] as const) : (["left", "right"] as const);
  const set = (place: number, values: PassRule): void =>
    editRules(({ membranes }) => {
      const rules = membranes[index].passes;
      return { edit: "set_passes", obstacle, passes: rules.with(place, { ...rules[place], ...values }) };
    });
  return (
    <Card title={say.membrane} onRemove={() => void edit(changes({ remove_obstacle: obstacle }))}>
      {passes.map((rule, place) => (
        <div key={place} class="fields">
          <Choice
            shown
            label={say.passes}
            value={rule.kind}
            options={[["", say.anyDisk], ...named(kinds)]}
            onChange={(kind) => set(place, { kind: kind || undefined })}
          />
          <Choice
            shown
            label={say.from}
            value={rule.from}
            options={[["", say.eitherSide], ...sides.map((side) => [side, say.sideNames[side]] as const)]}
            onChange={(side) => set(place, { from: side || undefined })}
          />
          <Field
            label={say.fasterThan}
            value={rule.faster_than ?? 0}
            onCommit={(speed) => set(place, { faster_than: speed || undefined })}
          />
          <Field
            allowsInfinity
            label={say.slowerThan}
            value={rule.slower_than ?? Infinity}
            onCommit={(speed) => set(place, { slower_than: speed === Infinity ? undefined : speed })}
          />
        </div>
      ))}
    </Card>
  );
}
