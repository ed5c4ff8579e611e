// Choices that outlast the page, where the browser lets it store them.
import { computed, effect, signal, type Signal } from "@preact/signals";

export function preference<T extends string>(key: string, choices: readonly T[]): Signal<T | undefined> {
  const choice = signal<T | undefined>(undefined);
  try {
    const stored = localStorage.getItem(`carom.${key}`);
    choice.value = choices.find((each) => each === stored);
    effect(() => void (choice.value && localStorage.setItem(`carom.${key}`, choice.value)));
  } catch {
    // A sandboxed frame has no storage.
  }
  return choice;
}

export type Theme = "light" | "dark";

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = signal<Theme>(darkSystem.matches ? "dark" : "light");
darkSystem.addEventListener("change", ({ matches }) => (systemTheme.value = matches ? "dark" : "light"));

export const chosenTheme = preference<Theme>("theme", ["light", "dark"]);
export const theme = computed(() => chosenTheme.value ?? systemTheme.value);
