// Making a timed change to a running state.
#pragma once

#include "dynamics/world/world.hpp"

namespace carom {

// Makes a change at `time`, up to which all events have been applied. It ends the epoch.
// Throws InputError, and leaves the state as it was, if the change cannot be made.
void make_change(State& state, double time, const Change::Action& action);

// Whether it would not be refused.
bool can_be_made(const State& state, const Change::Action& action);

// Whether the action only sets some motion, and leaves the tables of this World valid.
bool keeps_the_world(const World& world, const Change::Action& action);
// make_change() for such an action, with the same bits. It costs far less, which counts in a loop that steers
// a few disks at every step.
void change_motion(World& world, double time, const Change::Action& action);

// Whether make_changes() may make more than the first of these.
bool may_share_a_pass(const State& state, std::span<const Change> due);
// Makes the first of the scene's changes that are left, and with it as many of that instant as give the same
// bits together as one by one. Returns how many.
std::size_t make_changes(State& state, std::span<const Change> due);

// ---- change_checks.cpp ----
//
// Refusals of a change that depend on the moment. They come before anything is written.

// Each throws InputError. The first two return an index.
std::uint32_t find_disk(const State& state, std::uint32_t number);
std::uint32_t find_obstacle(const State& state, std::uint32_t number);

// A thin obstacle that is put on top of disks lets those pass.
Change::Action as_it_will_be_made(const State& state, Change::Action action);
void check_now(const State& state, const Change::Action& action);

// ---- uneventful.cpp ----
//
// Each change costs a pass over all the disks, and the events of its instant come before the next. A change
// to something that touches nothing else brings no such event, and cannot fail to fit, so those can share a
// pass.

// How many of the changes, from the first on, are of that kind and of the present instant, with which the
// epoch must have begun. It may gather the disks from the ranks.
std::size_t count_uneventful(State& state, std::span<const Change> due);

}  // namespace carom
