// Decides which scene the page opens with, and which after Back or a new link.
import { home } from "../state/lesson";
import { complain, notice } from "../state/notice";
import { open } from "../state/opening";
import { during } from "../state/session";
import { frame, tab } from "../state/store";
import { readFragment } from "./link";
import { adoptPresent, expectArrival, recall, startKeeping } from "./memory";
import { embeddedFragment } from "./page";

// Whether a scene was opened. What is wrong goes to `onError`.
export async function follow(
  fragment: string,
  onError: (error: unknown) => void = complain,
): Promise<boolean> {
  const link = await readFragment(fragment).catch((error: unknown) => void onError(error));
  if (!link || !(await open(link.source, onError))) return false;
  if (link.doubt) notice.value = { kind: "error", text: link.doubt };
  return true;
}

async function arrive(first: boolean): Promise<void> {
  expectArrival();
  if (await recall()) return;
  let failure: unknown;
  let opened = false;
  for (const fragment of [location.hash.slice(1), ...(first ? [embeddedFragment, "example=box"] : [])])
    opened ||= await follow(fragment, (error) => (failure ??= error));
  if (failure !== undefined) complain(failure);
  if (!opened && frame.value) adoptPresent();
}

export function startArrivals(): void {
  startKeeping();
  void during(() => arrive(true));
  // Unlike hashchange, this also comes between two entries of one address.
  addEventListener("popstate", () => void during(() => arrive(false)));
  home.subscribe((source) => !source && tab.peek() === "lesson" && (tab.value = "examples"));
}
