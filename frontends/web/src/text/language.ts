// The page's language: the browser's, unless the user has switched it.
import { computed } from "@preact/signals";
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

// The engine speaks English. A message with no translation is shown as it is.
export function fromEngine(message: string): string {
  const [pattern, japanese] =
    (language.value === "ja" && ENGINE_JA.find(([each]) => each.test(message))) || [];
  if (pattern && japanese) return message.replace(pattern, japanese);
  return /^\S+:/.test(message) ? message : message.charAt(0).toUpperCase() + message.slice(1);
}
