// The page's language: the browser's, unless the user has switched it.
import { computed } from "@preact/signals";
import type { Message } from "../engine/message";
import { preference } from "../state/preferences";
import { en } from "./en";
import { ENGINE_EN } from "./en_engine";
import { ja } from "./ja";
import { ENGINE_JA, TERMS_JA } from "./ja_engine";
import { EXAMPLES_JA } from "./ja_examples";
import { ON_SCREEN, SHAPES_ON_SCREEN } from "./on_screen";

type Language = "en" | "ja";

const browsers: Language = navigator.languages.find((tag) => /^(en|ja)\b/.test(tag))?.startsWith("ja")
  ? "ja"
  : "en";

export const chosenLanguage = preference<Language>("language", ["en", "ja"]);
export const language = computed(() => chosenLanguage.value ?? browsers);
export const words = computed(() => (language.value === "ja" ? ja : en));

// An example's title or line. Other text stays as its author wrote it.
export function translated(text: string): string {
  return (language.value === "ja" && EXAMPLES_JA.get(text)) || text;
}

// The name of the control that sets a field of the scene, such as "reactions.1.probability".
function controlOf(path: string): string {
  const names = new Map(Object.entries(words.value.controls));
  const keys = path.split(".");
  return keys.map((key) => names.get(key)).findLast(Boolean) ?? words.value.thatValue;
}

// {0} is the first argument. English has a template only where the engine's own words would not suit a page.
// What is refused outside any file was done on the screen, and goes by the names that it has there.
function inWords({ code, text, arguments: values }: Message, onScreen: boolean): string {
  const isJapanese = language.value === "ja";
  if (!code)
    return (
      (onScreen && SHAPES_ON_SCREEN[language.value].get(text)) || (isJapanese && TERMS_JA.get(text)) || text
    );
  const isInFile = code === "at_place" || code === "in_scene";
  const argument = (index: number): string =>
    onScreen && code === "in_field" && index === 0
      ? controlOf(values[0].text)
      : inWords(values[index], onScreen && !isInFile);
  const template =
    (onScreen ? ON_SCREEN[language.value][code] : undefined) ??
    (isJapanese ? ENGINE_JA[code] : undefined) ??
    ENGINE_EN[code];
  if (template !== undefined)
    return template.replace(/\{(\d)\}/g, (_, index: string) => argument(Number(index)));
  return values.reduce(
    (whole, value, index) => (value.code ? whole.replace(value.text, () => argument(index)) : whole),
    text,
  );
}

// Where the engine names an option, the page names its control.
export function worded(message: Message | string, onScreen = true): string {
  const text = typeof message === "string" ? message : inWords(message, onScreen);
  const controls: Partial<Record<string, string>> = words.value.reading;
  const named = text.replace(/\{@([\w.=]+)\}/g, (_, option: string) =>
    words.value.quoted(controls[option] ?? option),
  );
  return /^\S+[.:]\S*/.test(named) ? named : named.charAt(0).toUpperCase() + named.slice(1);
}
