// The scene's title and its line, and the quantities that collisions keep.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { readable } from "../state/store";
import { translated, words } from "../text/language";
import { formatNumber, formatVector } from "../text/numbers";

export function Caption(): JSX.Element {
  const [frame, say] = [readable.value, words.value];
  const title = frame ? translated(frame.title) || say.untitled : "";
  useEffect(() => void (document.title = title ? `${title} · carom` : "carom"), [title]);
  if (!frame) return <header class="caption" />;
  const { kinetic, potential, momentum, momentumScale } = frame.sums;
  const falls = frame.world.gravity.some(Boolean);
  return (
    <header class="caption">
      <h1>{title}</h1>
      <p>{translated(frame.description)}</p>
      <dl class="readouts">
        <div>
          <dt>{say.kineticEnergy}</dt>
          <dd id="energy">{formatNumber(kinetic, 5)}</dd>
        </div>
        {falls && (
          <div>
            <dt>{say.totalEnergy}</dt>
            <dd>{formatNumber(kinetic + potential, 5)}</dd>
          </div>
        )}
        <div class="wide">
          <dt>{say.momentum}</dt>
          <dd id="momentum">{formatVector(momentum, momentumScale, 3)}</dd>
        </div>
      </dl>
    </header>
  );
}
