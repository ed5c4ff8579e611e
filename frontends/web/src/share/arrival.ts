// Decides which scene the page opens with, and which after Back or a new link.
import { complain, notice } from "../state/notice";
import { open } from "../state/opening";
import { during } from "../state/connection";
import { frame } from "../state/store";
import { readFragment } from "./link";
import { adoptPresent, expectArrival, recall, startKeeping } from "./memory";
import { embeddedFragment } from "./page";

// Whether a scene was opened. What is wrong goes to `onError`. With `isOwn`, its lesson is the user's draft.
export async function follow(
  fragment: string,
  onError: (error: unknown) => void = complain,
  isOwn = false,
): Promise<boolean> {
  const link = await readFragment(fragment).catch((error: unknown) => void onError(error));
  if (!link || !(await open({ ...link.source, isOwn }, onError))) return false;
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
}
