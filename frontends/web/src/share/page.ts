// The page as a file, with a scene inside. src/output/applet_page.cpp fills the same tag.
const SCENE_TAG = 'meta[name="carom-scene"]';

// Taken when this module loads, before anything is drawn.
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export const embeddedFragment = pristine.querySelector(SCENE_TAG)?.getAttribute("content") ?? "";

// Of a page that was saved; nothing for any other file.
export function fragmentIn(html: string): string | undefined {
  const tag = new DOMParser().parseFromString(html, "text/html").querySelector(SCENE_TAG);
  return tag?.getAttribute("content") ?? undefined;
}

export function pageWith(fragment: string): string {
  pristine.querySelector(SCENE_TAG)?.setAttribute("content", fragment);
  return `<!doctype html>\n${pristine.outerHTML}\n`;
}
