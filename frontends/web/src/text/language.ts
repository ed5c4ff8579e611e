// The page's language: the browser's, unless the user has switched it.
import { computed } from "@preact/signals";
import type { Message } from "../engine/message";
import { preference } from "../state/preferences";
import { en } from "./en";
import { ja } from "./ja";
import { ENGINE_JA } from "./ja_engine";
import { EXAMPLES_JA } from "./ja_examples";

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

function inJapanese({ code, text, arguments: values }: Message): string | undefined {
  return code
    ? ENGINE_JA[code]?.replace(/\{(\d)\}/g, (_, i: number) => inJapanese(values[i]) ?? values[i].text)
    : text;
}

// A message with no translation is shown in English. Where it names an option, the page names its control.
export function worded(message: Message | string): string {
  const text =
    typeof message === "string" ? message : (language.value === "ja" && inJapanese(message)) || message.text;
  const controls: Partial<Record<string, string>> = { ...words.value.reading, until: words.value.pause };
  const named = text.replace(/\{@([\w.=]+)\}/g, (_, option: string) => `“${controls[option] ?? option}”`);
  return /^\S+:/.test(named) ? named : named.charAt(0).toUpperCase() + named.slice(1);
}
