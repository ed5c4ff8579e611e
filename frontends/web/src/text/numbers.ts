// Numbers as people read and type them.
import type { Mass, Vec } from "../engine/frame";

// A value below this share of its neighbours is rounding, and is shown as 0.
const NOISE = 1e-12;

export function formatNumber(value: Mass, digits = 4): string {
  if (value === "infinite" || value === Infinity) return "∞";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const text =
    size !== 0 && (size < 1e-3 || size >= 1e6) ? rounded.toExponential().replace("e+", "e") : String(rounded);
  return text.replaceAll("-", "−");
}

// For a narrow column.
export const formatShort = (value: number): string => formatNumber(value, Math.abs(value) >= 1 ? 4 : 3);

export function tidy(value: number, scale: number): number {
  return Math.abs(value) < NOISE * scale ? 0 : value;
}

export function tidyVector([x, y]: Vec, scale = Math.hypot(x, y)): Vec {
  return [tidy(x, scale), tidy(y, scale)];
}

export function formatVector(vector: Vec, scale?: number, digits = 4): string {
  return `(${tidyVector(vector, scale)
    .map((part) => formatNumber(part, digits))
    .join(", ")})`;
}

// The value ends at the second digit of its error.
export function formatEstimate(value: number, error?: number): string {
  if (error === undefined || error <= 1e-9 * Math.abs(value)) return formatNumber(value);
  const digits = 2 + Math.floor(Math.log10(Math.abs(value) || error)) - Math.floor(Math.log10(error));
  const written = (number: number, precision: number): string =>
    /e/.test(formatNumber(number))
      ? formatNumber(number, precision)
      : Number(number.toPrecision(precision)).toFixed(Math.max(1 - Math.floor(Math.log10(error)), 0));
  return `${written(value, Math.max(digits, 1))} ± ${written(error, 2)}`;
}

export const formatCount = (count: number): string => count.toLocaleString("en-US");

// With as many decimals as a second of playing changes, so that the width of a running clock is steady. At a
// contact, with enough to tell it from the next, which is `gap` later.
export function formatTime(time: number, rate: number, gap = Infinity): string {
  const digits = Math.min(Math.floor(Math.log10(time)) + 1 + Math.ceil(-Math.log10(gap / 2)), 17);
  if (gap < rate / 30 && digits > 1) return time.toPrecision(digits).replace("e+", "e").replace("-", "−");
  const decimals = 2 - Math.floor(Math.log10(rate) + 0.5);
  if (decimals < 0 || decimals > 6 || time >= 1e7)
    return time.toExponential(3).replace("e+", "e").replace("-", "−");
  return time.toFixed(decimals);
}

// Takes a decimal comma too. "1,000" could be either of two numbers, and is NaN.
function parseDecimal(typed: string): number {
  const text = typed.trim().replace(/[−ー]/g, "-").replace("。", ".").replace("、", ",");
  if (/^(∞|inf|infinite|infinity)$/i.test(text)) return Infinity;
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) return NaN;
  return /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : NaN;
}

// Takes full-width digits, and a fraction such as 7/2. "3½" would become "31⁄2", and is NaN.
export function parseNumber(typed: string): number {
  if (/\d[¼-¾⅐-⅞]/.test(typed)) return NaN;
  const [above, ...below] = typed.normalize("NFKC").split(/[/⁄]/).map(parseDecimal);
  if (below.length === 0) return above;
  return below.length === 1 && below[0] !== 0 ? above / below[0] : NaN;
}
