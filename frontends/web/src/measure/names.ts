// The words for a mean. One that the page has no words for goes by the engine's name, so none is left out.
import { partsOfPath } from "../engine/readings";
import { words } from "../text/language";

export function quantityName(path: string): string {
  const { group, quantity } = partsOfPath(path);
  const say = words.value.measure;
  const names: Partial<Record<string, string>> = group === "surfaces" ? say.onSurface : say.quantities;
  return names[quantity] ?? quantity.replaceAll("_", " ");
}

export function meanName(path: string): string {
  const { group, owner } = partsOfPath(path);
  if (!group) return quantityName(path);
  return `${group === "surfaces" ? words.value.surface(owner) : owner}: ${quantityName(path)}`;
}
