// The steps of docs/collision.md, with one collision's numbers. Every number is the engine's.
import type { ComponentChildren, JSX, VNode } from "preact";
import type { Explanation } from "../engine/explanation";
import type { Vec } from "../engine/frame";
import { dot, norm } from "../stage/geometry";
import { words } from "../text/language";
import { formatNumber, formatVector, tidy } from "../text/numbers";
import { Equation, frac, math, signed, symbol, vector } from "./math";

interface Props {
  of: Explanation;
}

const speedScale = ({ bodies }: Explanation): number =>
  Math.max(...bodies.map(({ before }) => norm(before.velocity)));
const movers = (of: Explanation): number[] => (of.with === "disk" ? [0, 1] : [0]);
const factor = (of: Explanation): VNode => (of.restitution === 1 ? math`2` : math`( 1 + e )`);

function Step({ number, children }: { number: number; children: ComponentChildren }): JSX.Element {
  const [title, text] = words.value.steps[number - 1];
  return (
    <section class="step">
      <h3>
        <span>{number}</span>
        {title}
      </h3>
      <p>{text}</p>
      {children}
    </section>
  );
}

// With an infinite mass there is no fraction to work out: the mean is the velocity of these bodies.
function outweighing({ with: other, bodies }: Explanation): number[] {
  return other === "disk" ? [1, 2].filter((n) => bodies[n - 1].mass === "infinite") : [2];
}

function Mean({
  of,
  suffix,
  values,
  mean,
}: Props & { suffix: string; values: Vec; mean: number }): JSX.Element {
  const [m1, m2] = of.bodies.map(({ mass }) => mass);
  const [v1, v2] = [1, 2].map((i) => symbol(`v_${i}${suffix}`));
  const general = frac(math`m_1 ${v1} + m_2 ${v2}`, math`m_1 + m_2`);
  const worked = frac(math`${m1} × ${signed(values[0])} + ${m2} × ${signed(values[1])}`, math`${m1} + ${m2}`);
  const heavy = outweighing(of);
  const sides = [[general, worked], [heavy[0] === 1 ? v1 : v2], [frac(math`${v1} + ${v2}`, math`2`)]][
    heavy.length
  ];
  return <Equation name={`v_tmp${suffix}`} sides={[math`v_tmp`, ...sides]} result={math`${mean}`} />;
}

// On a line the numbers count rightwards; in the plane, along P.
function OnALine({ of }: Props): JSX.Element {
  const { line } = of;
  const sign = of.on_a_line || dot(line.direction, of.P) >= 0 ? 1 : -1;
  const shown = (value: number): number => tidy(sign * value, speedScale(of));
  const [before, change, after] = [line.before, line.change, line.after].map(
    (pair) => pair.map(shown) as Vec,
  );
  const mean = shown(line.v_tmp);
  return (
    <Step number={1}>
      <Equation sides={[math`m_1 v_1 + m_2 v_2`, math`m_1 v_1' + m_2 v_2'`]} />
      <Equation
        sides={[math`v_1' − v_2'`, of.restitution === 1 ? math`− ( v_1 − v_2 )` : math`− e ( v_1 − v_2 )`]}
      />
      <Mean of={of} suffix="" values={before} mean={mean} />
      {movers(of).map((i) => {
        const v = symbol(`v_${i + 1}`);
        const sides = [
          math`Δ ${v}`,
          math`${factor(of)} ( v_tmp − ${v} )`,
          math`${of.factor} ( ${mean} − ${signed(before[i])} )`,
        ];
        return <Equation key={i} name={`dv${i + 1}`} sides={sides} result={math`${change[i]}`} />;
      })}
      {of.on_a_line &&
        movers(of).map((i) => {
          const v = symbol(`v_${i + 1}`);
          const sides = [
            symbol(`v_${i + 1}'`),
            math`${v} + Δ ${v}`,
            math`${before[i]} + ${signed(change[i])}`,
          ];
          return <Equation key={i} name={`v${i + 1}'`} sides={sides} result={math`${after[i]}`} />;
        })}
    </Step>
  );
}

function InThePlane({ of }: Props): JSX.Element {
  return (
    <Step number={2}>
      <Equation name="P" sides={[math`P`]} result={vector(of.P)} />
      {of.bodies.map(({ before }, i) => {
        const sides = [symbol(`v_${i + 1}`), frac(math`${symbol(`V_${i + 1}`)} · P`, math`| P |`)];
        return <Equation key={i} sides={sides} result={math`${tidy(before.along, speedScale(of))}`} />;
      })}
    </Step>
  );
}

function WithoutRoot({ of }: Props): JSX.Element {
  const scale = speedScale(of);
  const [v1r, v2r, mean] = [of.v1r, of.v2r, of.v_tmp].map((value) => tidy(value, scale * norm(of.P)));
  const projected: Vec = [v1r, v2r];
  return (
    <Step number={3}>
      {of.bodies.map(({ before }, i) => {
        const sides = [
          symbol(`v_${i + 1}r`),
          math`${symbol(`V_${i + 1}`)} · P`,
          math`${vector(before.velocity, scale)} · ${vector(of.P)}`,
        ];
        return <Equation key={i} name={`v${i + 1}r`} sides={sides} result={math`${projected[i]}`} />;
      })}
      <Mean of={of} suffix="r" values={projected} mean={mean} />
      {movers(of).map((i) => {
        const general = math`${frac(math`${factor(of)} P`, math`| P |^2`)} ( v_tmp − ${symbol(`v_${i + 1}r`)} )`;
        const worked = math`${frac(math`${of.factor} ${vector(of.P)}`, math`${of.P_squared}`)} ( ${mean} − ${signed(projected[i])} )`;
        const sides = [math`Δ ${symbol(`V_${i + 1}`)}`, general, worked];
        return (
          <Equation key={i} name={`dV${i + 1}`} sides={sides} result={vector(i ? of.dV2 : of.dV1, scale)} />
        );
      })}
    </Step>
  );
}

function InCode({ of }: Props): JSX.Element {
  const scale = speedScale(of);
  const shown = (value: number): string => formatNumber(tidy(value, scale * norm(of.P)));
  const heavy = outweighing(of);
  const mean = ["(m1*v1r + m2*v2r) / (m1+m2)", `v${heavy[0]}r`, "(v1r + v2r) / 2"][heavy.length];
  const two = of.restitution === 1 ? "2" : "(1+e)";
  const lines = [
    [of.with === "disk" ? "Px = x2-x1;  Py = y2-y1;" : "Px = nx;  Py = ny;", formatVector(of.P)],
    ["PP = Px*Px + Py*Py;", formatNumber(of.P_squared)],
    ["v1r = V1x*Px + V1y*Py;", shown(of.v1r)],
    ["v2r = V2x*Px + V2y*Py;", shown(of.v2r)],
    [`v_tmp = ${mean};`, shown(of.v_tmp)],
    ...movers(of).flatMap((i) => {
      const [n, [x, y]] = [i + 1, of.bodies[i].after.velocity];
      const after = (value: number): string =>
        norm(of.bodies[i].change_by_rule) ? "" : formatNumber(tidy(value, scale));
      return [
        [`V${n}x += ${two}*Px/PP * (v_tmp - v${n}r);`, after(x)],
        [`V${n}y += ${two}*Py/PP * (v_tmp - v${n}r);`, after(y)],
      ];
    }),
  ];
  return (
    <Step number={4}>
      <div class="code">
        {lines.map(([code, value]) => (
          <div key={code}>
            <code>{code}</code>
            <samp>{value}</samp>
          </div>
        ))}
      </div>
    </Step>
  );
}

export function Steps({ of }: Props): JSX.Element {
  const plane = (
    <>
      <InThePlane of={of} />
      <WithoutRoot of={of} />
      <InCode of={of} />
    </>
  );
  return (
    <>
      <OnALine of={of} />
      {of.on_a_line ? (
        <details>
          <summary>{words.value.lineIsEnough}</summary>
          {plane}
        </details>
      ) : (
        plane
      )}
    </>
  );
}
