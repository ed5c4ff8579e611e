#include "fast/tuning/tuner.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/tolerances.hpp"
#include "fast/tuning/allowed.hpp"
#include "fast/tuning/cloud.hpp"

namespace carom {
namespace {

// The skin of lists.
constexpr double least_skin_per_radius = 1.0 / 8;     // a thinner one would hardly shorten a list
constexpr double least_skin_per_length = 1.0 / 1024;  // for points, which have no radius
constexpr double most_idle_links = 0x1p22;            // in all lists, which is 16 MiB
constexpr double long_list = 2 * 9.0;  // pairs tested in a step: two lists that have overflowed
// Of the ratio of gain to loss in tune_skin(). Rebuilding the lists is dear, so it must be far from 1.
constexpr double thicken_above = 2;
constexpr double thin_below = 0.3;
constexpr double least_skin_step = 0.5;  // one round's counts are no guide to a skin far from its own
constexpr double most_skin_step = 4;

// The length of a round. Its start costs about half an event per disk, so a longer one is cheaper, but it
// holds more stale events, which matters once they no longer fit in the cache.
constexpr std::uint64_t most_events_per_disk = 4;
constexpr std::uint64_t events_in_cache = 24576;
constexpr std::uint64_t fewest_events = 256;           // to repay the fixed cost of a round
constexpr std::uint64_t events_of_a_tile = 750'000;    // a queue of some twenty megabytes
constexpr std::uint64_t queue_bytes_per_event = 30;    // an Event, and a quarter more
constexpr std::uint64_t free_queue_bytes = 1U << 22U;  // too few to cut a round short for
constexpr double exits_per_event = 8;                  // that make as many stale events
constexpr double least_speed = 1.0 / 16;    // of the scene's scale, since most disks may be at rest
constexpr double telling_fullness = 0.125;  // an emptier round says too little to change the method
constexpr double most_shrinking = 1024;     // from one span to the next, lest one burst stall the clock
constexpr double most_growth = 8;           // likewise, lest one lull flood the queue
// A new round puts a disk in a cell for a third of the cost of an exit. So in a thin gas rounds are cut to
// where this share of the disks still leaves its cell. There that share grows about as the cube of the span.
constexpr double leaving_share = 0.08;
// Events per disk in such a round. They count as rare under the first. Cells are then wider and rounds
// longer, so they remain so up to the second.
constexpr double rare_events = 0.04;
constexpr double no_longer_rare = 0.1;
constexpr std::uint64_t telling_rounds = 8;
// A lattice starts slowly, and a round far too long would set a large scene's peak of memory.
constexpr double careful_growth = 2;
constexpr std::uint32_t careful_above_disks = 65536;
constexpr double careful_above_fullness = 0.01;

// Rough costs, in units of testing one pair.
constexpr double general_pair_cost = 2;  // there is no broad phase
constexpr double renewal_cost = 50;
constexpr double relisting_cost = 6;  // a search reads three shells for each that it finds
constexpr double untried_cost = 500;  // of an event by lists or trees, until it has been counted
constexpr double worth_a_switch = 2;  // the ratio of costs between lists and trees
constexpr std::uint64_t step_cost = 8;
constexpr std::uint64_t survey_interval = 1024;  // per disk: a survey is a small share of this much work
constexpr std::uint64_t survey_overhead = 32;    // its fixed cost, in disks

// One event for each disk. A tile's disks are in memory twice, so a large one saves on its queue.
std::uint64_t events_of_a_large_round(const World& world) {
  const std::uint64_t disks = world.state().size();
  return world.subdomain() ? std::clamp(events_of_a_tile, disks * 3 / 4, disks * 5 / 4) : disks;
}

std::uint64_t events_per_round(const World& world) {
  const std::uint64_t most = most_events_per_disk * world.state().size();
  return std::min(most, events_of_a_large_round(world) + events_in_cache) + fewest_events;
}

bool differ_much(double one, double other) {
  return one > notable_ratio * other || other > notable_ratio * one;
}

}  // namespace

Tuner::Tuner(const World& world, double now) : world_(world), other_cost_(untried_cost) {
  const State& state = world.state();
  const Survey found = take_survey(world, now);
  method_ = choose_method(world, found, now);

  const double speed = std::max(found.typical_speed, state.scales.speed * least_speed);
  const double steps_per_time =
      state.size() * speed * (found.collisions_per_length() + 1 / method_.width);  // and exits
  plan_.steps = events_per_round(world_);
  plan_.span =
      steps_per_time > 0 ? static_cast<double>(plan_.steps) / steps_per_time : state.clock.epoch_length;
}

std::uint64_t Tuner::most_queue_bytes() const {
  return queue_bytes_per_event * events_of_a_large_round(world_) + free_queue_bytes;
}

bool Tuner::review_method(double now, bool must_change) {
  work_since_survey_ = 0;
  Survey survey = take_survey(world_, now);
  survey.are_events_rare = are_events_rare_;
  const Method best = choose_method(world_, survey, now);
  const bool changes = must_change || best.kind != method_.kind ||
                       (best.kind == Method::cells && differ_much(best.width, method_.width));
  if (changes) method_ = best;
  return changes;
}

// Returns true if events have become rare, or have ceased to be. The verdict goes by enough rounds that
// chance does not sway it, each scaled to its ideal length.
bool Tuner::review_rarity(const RoundCounts& round, double fullness) {
  const std::uint64_t disks = world_.state().size();
  recent_events_ += static_cast<double>(round.events);
  recent_disks_ += static_cast<double>(disks) * fullness;
  if (recent_disks_ < static_cast<double>(telling_rounds * (disks + fewest_events))) return false;
  const double per_disk = std::exchange(recent_events_, 0) / std::exchange(recent_disks_, 0);
  const bool are_rare = per_disk < (are_events_rare_ ? no_longer_rare : rare_events);
  return std::exchange(are_events_rare_, are_rare) != are_rare;
}

// Lists cost as long as disks fly, and trees only at events. The cost of each is known from the last round in
// which it was used.
bool Tuner::review_trees(const RoundCounts& round) {
  const double work = general_pair_cost * static_cast<double>(round.candidates) +
                      renewal_cost * static_cast<double>(round.renewals) +
                      relisting_cost * static_cast<double>(round.relisted);
  const double cost = work / static_cast<double>(round.events + round.added + 1);
  if (cost < worth_a_switch * other_cost_) return false;
  other_cost_ = cost;
  method_.kind = method_.kind == Method::trees ? Method::lists : Method::trees;
  return true;
}

// Renewals cost in proportion to 1 / skin. Lists grow as (radius + skin)², so a small step in the skin
// changes their cost by the share 2 skin / (radius + skin) of that step. The best skin balances the two.
bool Tuner::tune_skin(const RoundCounts& round) {
  const double skin = method_.width;
  const double growth = 2 * skin / (method_.typical_radius * world_.range() + skin);
  const auto candidates = static_cast<double>(round.candidates);
  const double gain = renewal_cost * static_cast<double>(round.renewals);
  const double loss = growth * ((has_a_broad_phase(world_) ? 1 : general_pair_cost) * candidates +
                                relisting_cost * static_cast<double>(round.relisted));
  // Disks that fly along together have the same lists in any skin. So while nothing happens the skin grows,
  // as far as memory allows, or their next collision could be more renewals away than anyone can wait for.
  const double listed = double(round.relisted) / double(round.renewals + 1) * world_.state().size();
  constexpr double for_most_growth = most_skin_step * most_skin_step * most_skin_step;
  const double balance =
      round.events == 0 && listed < most_idle_links ? for_most_growth : (gain + 1) / (loss + 1);
  const bool lists_are_long = candidates > long_list * static_cast<double>(round.steps);
  if (balance < thicken_above && (balance > thin_below || !lists_are_long)) return false;

  double widest = largest_quantity * largest_quantity;
  if (const Box* box = world_.box()) widest = 2 * taxicab_length(box->bounds->max - box->bounds->min);
  const double thinnest = std::min(skin, std::max(method_.typical_radius * least_skin_per_radius,
                                                  world_.state().scales.length * least_skin_per_length));
  const double better = std::max(
      std::min(skin * std::clamp(std::cbrt(balance), least_skin_step, most_skin_step), widest), thinnest);
  if (!differ_much(better, skin)) return false;
  method_.width = better;
  return true;
}

bool Tuner::review(const RoundCounts& round, double now) {
  const auto steps = static_cast<double>(round.steps);
  const auto events = static_cast<double>(round.events);
  const double exits = steps - events;
  const double disks = world_.state().size();
  // A round's fullness is its length over the ideal one, by whichever of events and exits limits it first.
  const double by_events = (events + exits / exits_per_event) / static_cast<double>(events_per_round(world_));
  const double by_exits = std::cbrt(std::min(static_cast<double>(round.leaving), exits) /
                                    (leaving_share * (disks + fewest_events)));
  const double fullness = std::max(by_events, by_exits);
  const std::uint64_t fewest_steps = by_exits > by_events
                                         ? fewest_events + static_cast<std::uint64_t>(leaving_share * disks)
                                         : events_per_round(world_);
  if (round.duration > 0) {
    const double growth = world_.state().size() > careful_above_disks && fullness > careful_above_fullness
                              ? careful_growth
                              : most_growth;
    plan_.span = std::clamp(round.duration / std::max(fullness, tolerance::least_fullness),
                            plan_.span / most_shrinking, plan_.span * growth);
    plan_.steps = std::max(
        fewest_steps,
        static_cast<std::uint64_t>(steps * std::min(plan_.span / round.duration,
                                                    1 / std::max(fullness, tolerance::least_fullness))));
  }
  if (round.strays > most_strays(world_.state().size())) return review_method(now, true);
  if (fullness < telling_fullness) return false;

  if (may_use_trees(world_) && review_trees(round)) return true;
  if (method_.kind == Method::trees) return false;
  work_since_survey_ += round.candidates + step_cost * round.steps;
  const bool is_due =
      work_since_survey_ > survey_interval * (std::uint64_t{world_.state().size()} + survey_overhead);
  const bool has_news = method_.kind == Method::cells && review_rarity(round, fullness);
  if (has_a_choice_of_method(world_) && (is_due || has_news) && review_method(now, false)) return true;
  return method_.kind != Method::cells && tune_skin(round);
}

}  // namespace carom
