// The scene's title and its line, and the quantities that collisions keep.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { home, isAtHome } from "../state/lesson";
import { readable } from "../state/store";
import { translated, words } from "../text/language";
import { formatNumber, formatVector } from "../text/numbers";
import { withUnit } from "../text/units";

export function Caption(): JSX.Element {
  const [frame, say] = [readable.value, words.value];
  const problem = isAtHome.value ? home.value?.problem : undefined;
  const title = frame
    ? translated(frame.title) || (problem ? say.problemNumber(problem.number) : say.untitled)
    : "";
  useEffect(() => void (document.title = title ? `${title} · carom` : "carom"), [title]);
  if (!frame) return <header class="caption" />;
  const { kinetic, potential, momentum, momentumScale } = frame.sums;
  const falls = frame.world.gravity.some(Boolean);
  return (
    <header class="caption">
      <h1>{title}</h1>
      <p tabIndex={frame.description.length > 130 ? 0 : undefined}>
        {frame.isEdited && frame.description && <em>{say.beforeYourEdits} </em>}
        {translated(frame.description)}
      </p>
      <dl class="readouts">
        <div>
          <dt>{say.kineticEnergy}</dt>
          <dd id="energy">{withUnit(formatNumber(kinetic, 5), "energy")}</dd>
        </div>
        {falls && (
          <div>
            <dt>{say.totalEnergy}</dt>
            <dd>{withUnit(formatNumber(kinetic + potential, 5), "energy")}</dd>
          </div>
        )}
        <div class="wide">
          <dt>{say.momentum}</dt>
          <dd id="momentum">{withUnit(formatVector(momentum, momentumScale, 3), "momentum")}</dd>
        </div>
      </dl>
    </header>
  );
}
