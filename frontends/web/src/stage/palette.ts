// Colours as 0xRRGGBB. The engine chooses those of the scene, and styles/theme.css those of the page's marks.
const INKS = ["table", "grid", "ink", "faint", "accent", "momentum"] as const;
export type Inks = Record<(typeof INKS)[number], string>;

export function pageInks(): Inks {
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(INKS.map((ink) => [ink, style.getPropertyValue(`--${ink}`)])) as Inks;
}

// That share of the way to a grey, which is 0 for black and 255 for white.
export function toward(grey: number, share: number, color: number): number {
  const mixed = (part: number): number => (part + (grey - part) * share + 0.5) | 0;
  return (mixed(color >> 16) << 16) | (mixed((color >> 8) & 255) << 8) | mixed(color & 255);
}
