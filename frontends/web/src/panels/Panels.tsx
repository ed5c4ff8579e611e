import {
  ChartColumn,
  LayoutGrid,
  ScanSearch,
  SlidersHorizontal,
  Table2,
  type LucideIcon,
} from "lucide-preact";
import type { FunctionComponent, JSX } from "preact";
import { tab, type Tab } from "../state/store";
import { words } from "../text/language";
import { CollisionPanel } from "./CollisionPanel";
import { DisksPanel } from "./DisksPanel";
import { Gallery } from "./Gallery";
import { MeasurePanel } from "./MeasurePanel";
import { WorldPanel } from "./WorldPanel";

const PANELS: Record<Tab, [LucideIcon, FunctionComponent]> = {
  examples: [LayoutGrid, Gallery],
  collision: [ScanSearch, CollisionPanel],
  disks: [Table2, DisksPanel],
  world: [SlidersHorizontal, WorldPanel],
  measure: [ChartColumn, MeasurePanel],
};
const TABS = Object.keys(PANELS) as Tab[];

function turn({ key }: KeyboardEvent): void {
  const offset = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
  if (!offset) return;
  tab.value = TABS[(TABS.indexOf(tab.value) + offset + TABS.length) % TABS.length];
  document.getElementById(`tab-${tab.value}`)?.focus();
}

export function Panels(): JSX.Element {
  const [, Panel] = PANELS[tab.value];
  return (
    <aside class="card panels">
      <div class="tabs" role="tablist" onKeyDown={turn}>
        {TABS.map((name) => {
          const [[Icon], isOpen] = [PANELS[name], name === tab.value];
          return (
            <button
              key={name}
              id={`tab-${name}`}
              type="button"
              role="tab"
              aria-selected={isOpen}
              tabIndex={isOpen ? 0 : -1}
              onClick={() => (tab.value = name)}
            >
              <Icon size={18} aria-hidden />
              {words.value.tabs[name]}
            </button>
          );
        })}
      </div>
      <div key={tab.value} class="panel" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
        <Panel />
      </div>
    </aside>
  );
}
