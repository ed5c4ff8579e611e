// The explained collision, drawn over the stage.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { namesOf } from "../engine/explanation";
import { diskNear, type Vec } from "../engine/frame";
import { figure, view } from "../stage/camera";
import { distanceToSegment, minus, plus, times, toScreen, unit } from "../stage/geometry";
import { ownColor } from "../stage/picture";
import { closeUp } from "../state/screen";
import { frame } from "../state/store";
import type { Setting } from "../state/view";
import { words } from "../text/language";
import { Arrows } from "./Arrows";
import type { Arrow } from "./figure";

function layer(): Setting<boolean> {
  const isShown = signal(true);
  return {
    get value() {
      return isShown.value;
    },
    set: (value) => void (isShown.value = value),
  };
}

export const LAYERS = { before: layer(), part: layer(), change: layer(), after: layer() };

// Inside the disk if there is room, and as far from the arrows as can be.
function numberPlace(center: Vec, radius: number, away: Vec, arrows: Arrow[]): Vec {
  const reach = radius > 30 ? 0.58 * radius : radius + 18;
  const places = Array.from({ length: 12 }, (_, i) => {
    const angle = Math.atan2(away[1], away[0]) + (i * Math.PI) / 6;
    return plus(center, times([Math.cos(angle), Math.sin(angle)], reach));
  });
  const room = (place: Vec): number =>
    Math.min(...arrows.map(({ from, to }) => distanceToSegment(place, from, to)));
  return places.reduce((a, b) => (room(b) > room(a) + 2 ? b : a));
}

export function Diagram(): JSX.Element | null {
  if (!figure.value) return null;
  const [shown, of] = [frame.value, closeUp.value];
  if (!shown || !of) return null;
  const at = (point: Vec): Vec => toScreen(view.value, point);
  const arrows = figure.value.arrows
    .filter(({ role }) => role === "p" || LAYERS[role].value)
    .map((arrow) => ({ ...arrow, from: at(arrow.from), to: at(arrow.to) }));
  const lines = figure.value.lines.map((ends) => ends.map(at));
  const disks = figure.value.disks.map(({ center, radius }, i) => {
    const size = Math.max(radius * view.value.scale, 4);
    const away = times(unit(minus(lines[0][1], lines[0][0])), i ? 1 : -1);
    const number = numberPlace(at(center), size, away, arrows);
    return {
      center: at(center),
      size,
      number,
      color: ownColor(shown, diskNear(shown, of.bodies[i].position).index),
    };
  });
  return (
    <svg class="diagram" role="img" aria-label={words.value.diagram}>
      {lines.map(([[x1, y1], [x2, y2]], i) => (
        <line key={i} class="axis" {...{ x1, y1, x2, y2 }} />
      ))}
      <polyline class="mirror" points={figure.value.mirror?.map(at).join(" ")} />
      {disks.map(({ center, size, number, color }, i) => (
        <g key={i} style={{ color }}>
          <circle class="body" cx={center[0]} cy={center[1]} r={size - 1} />
          <circle class="centre" cx={center[0]} cy={center[1]} r={3.5} />
          <circle class="badge" cx={number[0]} cy={number[1]} r={12} />
          <text class="number" x={number[0]} y={number[1] + 5}>
            {namesOf(of)[i]}
          </text>
        </g>
      ))}
      <Arrows arrows={arrows} avoid={disks.map(({ number }) => number)} />
    </svg>
  );
}
