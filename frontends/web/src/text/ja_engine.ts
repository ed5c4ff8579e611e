// The engine's notes on a collision, and the refusals that editing meets most, in Japanese.
export const ENGINE_JA: [RegExp, string][] = [
  [
    /^A wall or an obstacle acts as.*/,
    "壁や障害物は、動じない無限大の質量としてはたらきます。P は面へ向かう単位法線、v_tmp は面自身の P 方向の速度です。円板の運動量は面に渡ります。",
  ],
  [/^Two infinite masses.*/, "質量がどちらも無限大のときは、等しい質量と同じく変化を半分ずつ受け持ちます。"],
  [
    /^Disk (\d) has an infinite mass, so.*/,
    "円板 $1 の質量は無限大なので、v_tmp は v$1r に等しく、その速度は変わりません。合計には含めないため、合計は保存されるとは限りません。",
  ],
  [
    /^The disks met across.*/,
    "周期境界をまたいだ衝突です。P は、円板 1 に接している円板 2 の像へ向かいます。",
  ],
  [
    /^With a restitution of e = ([^,]+),.*/,
    "反発係数が e = $1 なので、係数 2 は 1 + e になり、エネルギーが失われます。",
  ],
  [/^They do not stick.*/, "円板はくっつきません。P に垂直な速度はそのまま残るので、すべってすれ違います。"],
  [
    /^The contact was slower.*/,
    "非常に遅い接触なので、弾性衝突として扱いました。そうしないと、衝突が限りなく繰り返されることがあります。",
  ],
  [/^The contact is pressed.*/, "押しつけられて繰り返し閉じる接触なので、最小の速さで離しました。"],
  [/^A disk deep in a pile.*/, "山の奥にある円板は、衝撃が通り抜けられるように弾性衝突をします。"],
  [
    /^The wall is held at.*/,
    "この壁は一定の温度に保たれているので、円板は反射する代わりに、乱数で選ばれた速度で離れます。",
  ],
  [/^there is no room for a disk here.*/, "ここには円板を置く場所がありません。"],
  [
    /^these disks do not fit on one line.*/,
    "円板が一直線に並びきりません。いくつか消すか、箱を広げてください。",
  ],
  [
    /^the disks are jammed at time (\S+):.*/,
    "時刻 $1 で円板が詰まり、動けなくなりました。すき間を空けるか、箱を広げてください。",
  ],
  [
    /^the disks are crushed at time (\S+):.*/,
    "時刻 $1 で円板が押しつぶされ、動けなくなりました。ピストンをもっと手前で止めてください。",
  ],
];
