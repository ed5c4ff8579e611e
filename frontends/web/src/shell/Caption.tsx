// The scene's title and its line, and the quantities that collisions keep.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { home } from "../state/lesson";
import { readable } from "../state/store";
import { viewing } from "../state/view";
import { translated, words } from "../text/language";
import { formatNumber, formatVector } from "../text/numbers";
import { withUnit } from "../text/units";

export function Caption(): JSX.Element {
  const [frame, say] = [readable.value, words.value];
  const problem = home.value?.problem;
  const title = frame
    ? translated(frame.title) || (problem ? say.problemNumber(problem.number) : say.untitled)
    : "";
  useEffect(() => void (document.title = title ? `${title} · carom` : "carom"), [title]);
  // An example's line goes with the first edit. It keeps its room, or the controls would move under the pointer.
  const line = useRef<HTMLParagraphElement>(null);
  const [room, setRoom] = useState({ serial: 0, height: 0 });
  const serial = frame?.guides.serial ?? 0;
  useLayoutEffect(() => {
    if (frame?.description) setRoom({ serial, height: line.current?.offsetHeight ?? 0 });
  }, [serial, frame?.description, say]);
  const minHeight = !frame?.description && room.serial === serial ? room.height : undefined;
  if (!frame) return <header class="caption" />;
  const { kinetic, potential, momentum, momentumScale } = frame.sums;
  const falls = frame.world.gravity.some(Boolean);
  return (
    <header class="caption">
      <h1>{title}</h1>
      <p tabIndex={frame.description.length > 130 ? 0 : undefined} ref={line} style={{ minHeight }}>
        {frame.isEdited && frame.description && <em>{say.beforeYourEdits} </em>}
        {translated(frame.description)}
      </p>
      <dl class="readouts">
        {viewing.comoving.value && (
          <div id="observer">
            <dt>{say.seenFrom}</dt>
            <dd>{say.centerOfMass}</dd>
          </div>
        )}
        <div>
          <dt>{say.kineticEnergy}</dt>
          <dd id="energy">{withUnit(formatNumber(kinetic, 5), "energy")}</dd>
        </div>
        {falls && !viewing.comoving.value && (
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
