import type { enSpin } from "./en_spin";

export const jaSpin: typeof enSpin = {
  friction: "摩擦",
  table: "台",
  balls: "円板を球として転がす",
  coefficients: {
    friction: "円板どうし",
    wall_friction: "壁",
    tangential_restitution: "接線反発係数",
    g: "g",
    sliding: "滑り",
    rolling: "転がり",
    spinning: "回転",
  },
  shot: "ショット",
  tip: (side, height) => `撞点: 右へ ${side}、上へ ${height}`,
  speed: "撞く速さ",
  angle: "角度",
  shoot: "撞く",
  rewind: "撞き直す",
  hint: "ドラッグして狙います。遠いほど強くなります。円板をクリックすると、それを撞きます。",
  frictionStep: (grips) =>
    "摩擦は 2 つの面の滑り s に逆らいます。P 方向の力積 J の f 倍で足りるなら、(1 + β) s を取り去ります。" +
    (grips ? "ここでは足りるので、面はかみ合います。" : "ここでは足りないので、面は滑ります。"),
  group: "同時の接触",
  groupColumns: ["円板", "相手", "近づく速さ", "力積", "摩擦"],
};
