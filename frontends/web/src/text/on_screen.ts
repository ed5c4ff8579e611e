// The engine's refusals of an edit, in the words of what is on the screen, where its own name the keys and the
// numbers of a scene's file. {0} is the first argument.
type Templates = Partial<Record<string, string>>;

const en: Templates = {
  overlaps_obstacle: "a disk would overlap the {2}. Draw it where there is room, or move the disk.",
  point_on_segment: "a disk would lie exactly on the {3}. Move one of them a little.",
  outside_ring: "a disk would reach out of the hollow circle. Draw it where there is room, or move the disk.",
  on_divider: "a disk would overlap the divider. Move it to one side.",
  past_wall: "disk {0} would reach past the {2} {3}. Move it inside the box.",
  no_such_speed: "would pass no disk. “Faster than” must be less than “Slower than”.",
  same_kind: "must turn the disk into another kind.",
  arc_is_straight: "needs three points that are not on one line.",
  polygon_crosses: "crosses itself. Click its corners in order.",
  gravity_on_table: "cannot go with a table, which is level.",
  range_not_above_one: "must be more than 1, which is the distance at which the disks touch.",
  source_outside: "would put disks outside the box. Move it inside.",
  divider_misplaced: "has no room there.",
};

const ja: Templates = {
  overlaps_obstacle: "円板が{2}と重なってしまいます。空いている場所に描くか、円板を動かしてください。",
  point_on_segment: "円板がちょうど{3}の上に来てしまいます。どちらかを少し動かしてください。",
  outside_ring: "円板が輪からはみ出してしまいます。空いている場所に描くか、円板を動かしてください。",
  on_divider: "円板が仕切りと重なってしまいます。どちらかの側に動かしてください。",
  no_such_speed: "どの円板も通れません。「速さの下限」を「速さの上限」より小さくしてください。",
  same_kind: "別の種類に変わるようにしてください。",
  arc_is_straight: "一直線上にない 3 点が必要です。",
  polygon_crosses: "辺が交わっています。頂点を順にクリックしてください。",
  gravity_on_table: "台は水平なので、一緒には使えません。",
  range_not_above_one: "1 より大きくしてください。円板が接する距離が 1 です。",
  source_outside: "円板が箱の外に出てしまいます。箱の中へ動かしてください。",
  divider_misplaced: "そこには置けません。",
};

export const ON_SCREEN = { en, ja };

// The tools' names for the shapes.
export const SHAPES_ON_SCREEN = {
  en: new Map(Object.entries({ segment: "wall", circle: "peg", ring: "hollow circle" })),
  ja: new Map(Object.entries({ segment: "壁" })),
};
