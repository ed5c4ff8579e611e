// Every tolerance, margin and threshold of the library, each with its reason. A double has 53 bits, so one
// operation rounds by up to 2^-53 of its result; a float has 24.
#pragma once

namespace carom::tolerance {

// ---- Checking and building scenes ----

// ---- The rules of motion. Each of these decides bits of trajectories. ----

// ---- The fast engines. These only decide which pairs are tested, and so change no bit. ----
// Each errs on the side of testing more. They are far wider than the rounding, since that costs next to
// nothing.

// The share of a shell's skin that a disk may not use, so that a rounded time of exit still finds it inside.
inline constexpr double shell_margin = 0x1p-8;
// A search for shells reaches this share further than two could touch, so that it finds all that touch()
// accepts.
inline constexpr double shell_search_margin = 0x1p-12;
// The thinnest skin, as a share of the coordinates and of speed times time, whose rounding it must outweigh.
inline constexpr double least_skin = 0x1p-34;
// The same where there may be wells. The rules move a well's edge by a margin of their own, which must fit in
// it.
inline constexpr double well_edge_clearance = 0x1p-28;
// As a share of a radius: more than the gap across which the rules take two disks of a group to touch.
inline constexpr double touch_clearance = 0x1p-16;
// The same for the search around a giant, as a share of its radius or of a cell's overhang.
inline constexpr double giant_touch_margin = 0x1p-10;
// Shells that drift with a gas are laid anew after this many extents of the scene, since coordinates in their
// frame lose a bit with each doubling.
inline constexpr double farthest_drift = 0x1p16;

// The share of a cell's width, or of a length like it, that is set aside for the rounding of places and
// exits.
inline constexpr double cell_margin = 0x1p-8;
// A cell is wider than its largest disk by this share under gravity, where a disk also needs room to turn.
inline constexpr double falling_cell_margin = 0x1p-5;
// The cells' margin is fixed, while the rounding of a place grows with speed times time. So cells are used
// only while the fastest possible disk would cross fewer than this many in an epoch.
inline constexpr double longest_travel_in_cells = 0x1p32;
// An exit is taken this share of its time early, so that a collision just after it cannot round to before it.
inline constexpr double early_exit = 0x1p-50;

// A round lasts at least this share of the time on the clock, so that its buckets are wider than the
// rounding.
inline constexpr double shortest_round = 0x1p-26;
// The span of a round is kept between this and its inverse, so that neither overflows in a product.
inline constexpr double longest_span = 1e200;
// A round without events counts as this share of a full one, since the next span is found by dividing by
// that.
inline constexpr double least_fullness = 1e-9;
// An event may belong in the open bucket if it is this share of a bucket past its end...
inline constexpr double bucket_overlap = 1e-3;
// ...and this share of the time covers the rounding of that end, in either direction.
inline constexpr double bucket_end_rounding = 0x1p-48;
// A key of the small engine gives up the last 12 bits of its time, which moves it by less than this share.
inline constexpr double pair_key_rounding = 0x1p-39;

// The roundings of the broad phase, each up to 2^-24 of the sizes involved, add up to under 24 times that.
inline constexpr double proxy_margin = 0x1p-19;
// A proxy's velocity that has given its last bytes to the radius is off by under 2^-15, and a pair has two.
inline constexpr double proxy_velocity_margin = 0x1p-14;
// The exact test rounds too. Its coordinates count among a proxy's sizes with this weight, a few times the
// ratio of the two precisions.
inline constexpr double exact_test_weight = 0x1p-26;
// For the test of a flight against the circles around obstacles, in single precision: a share of every length
// in it.
inline constexpr double bounding_circle_margin = 0x1p-16;
// Widens the bounds of a flight that is traced forwards or back, as a share of the lengths or speeds
// involved.
inline constexpr double traced_flight_margin = 0x1p-40;
// Widens a rectangle that is stored as a centre and half sides, as a share of its coordinates.
inline constexpr double centred_bounds_rounding = 0x1p-48;
// A stretch of a search for obstacles lasts at least this share of the time on the clock, so that it
// advances.
inline constexpr double shortest_stretch = 0x1p-30;

// A vibrating wall may get this share further than its amplitude, for the rounding of its sine.
inline constexpr double vibration_margin = 0x1p-20;
// The thinnest slab around a free wall, as a share of the coordinates and of speed times time.
inline constexpr double least_slab = 0x1p-28;
// Tiles take paths to be nearer than they seem by these shares of a mean diameter and of the coordinates, for
// the gap across which disks count as touching and for rounding.
inline constexpr double territory_touch_margin = 0x1p-24;
inline constexpr double territory_rounding = 0x1p-36;

// ---- Measurements, files and pictures ----

// ---- Editing ----

}  // namespace carom::tolerance
