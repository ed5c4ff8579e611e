#include "fast/waves/pacer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "fast/tuning/method.hpp"

namespace carom {
namespace {

// Rounds. A longer one spreads the cost of its start over more events, but predicts more that never come.
constexpr double events_per_round = 1;  // for each disk
constexpr double lead_share = 0.3;      // of a round
constexpr double first_way = 0.6;       // of a typical disk in the first round, in mean spacings
// For rounds that are fitted into a tile's window, as shares of a round.
constexpr double most_stretch = 0.2;
constexpr double least_fitted_share = 1.0 / 64;
constexpr double overshoot = 1.0 / 1024;  // so that rounding does not leave a sliver

// Skins and rows.
constexpr double most_around = 23;  // disks in the square that a disk searches, when the skin is thickest
constexpr double least_skin = 0.1;  // in diameters
constexpr double run_share = 0.75;  // of a strip, so that few runs need a second

// Waves. The share of events that are undone grows as the square of the share of disks in a wave, and a large
// wave no longer fits in the cache.
constexpr double wave_share = 0.012;
constexpr double least_events_per_wave = 40;
constexpr double most_events_per_wave = 600;
constexpr double events_per_window = 1000;
constexpr double most_full_waves = 16;

// Rough costs, in units of one exact test. They are fitted to gases from 400 disks up, at packings from 0.001
// to 0.75.
struct Cost {
  std::uint64_t WaveCounts::*count;
  double each;
};
constexpr std::array costs{Cost{&WaveCounts::waves, 300},       Cost{&WaveCounts::searches, 4},
                           Cost{&WaveCounts::strips, 1},        Cost{&WaveCounts::exact_tests, 1},
                           Cost{&WaveCounts::audits, 15},       Cost{&WaveCounts::undone, 15},
                           Cost{&WaveCounts::serial_steps, 300}};
constexpr double cost_of_sorting = 2;  // for each disk, as are the next two
constexpr double first_credit = 20;
constexpr double most_credit = 100;
// To the queue: an event, and a typical disk's flying one mean spacing.
constexpr double queue_cost = 33;
constexpr double queue_cost_of_flying = 7;
constexpr double most_spacings_per_event = 30;  // in a thinner gas the queue widens its cells

}  // namespace

Pacer::Pacer(const World& world, const Rows& rows, const WaveKernels& kernels, const WaveCounts& counts,
             const WaveSettings& settings, double now)
    : rows_(rows), kernels_(kernels), counts_(counts), settings_(settings), charged_(counts) {
  const Survey survey = take_survey(world, now);
  const double disks = rows.size();
  events_per_wave_ =
      settings.events_per_wave
          ? *settings.events_per_wave * disks
          : std::min(wave_share * disks + least_events_per_wave,
                     std::max(most_events_per_wave, events_per_round * disks / Agenda::most_buckets));
  density_ = survey.density;
  const double speed =
      std::max({survey.typical_speed, world.state().scales.speed / 16, tolerance::slowest_speed});
  // Besides their collisions, disks meet the sides of the box.
  rate_ = disks * speed * (survey.collisions_per_length() / 2 + std::sqrt(density_ / disks));
  span_ = std::min(first_way / (std::sqrt(density_) * speed), events_per_round * disks / rate_);
  // The largest of N normal deviates is about √(2 ln N), and collisions and the anchor's lead halve the way.
  skin_ = 0.45 * std::sqrt(2 * std::log(disks)) * speed * span_;
  credit_ = first_credit * disks;
}

std::optional<RoundPlan> Pacer::plan_round(double left) {
  const double diameter = 2 * rows_.radii.largest;
  skin_ = std::max(std::min(skin_, std::sqrt(most_around / density_) / 2 - diameter), least_skin * diameter);
  skin_ = std::min(settings_.skin ? *settings_.skin * diameter : skin_, rows_.widest_skin());
  span_ = std::min(span_, events_per_round * rows_.size() / rate_);
  // A run spans two reaches, the disk's own way and a column.
  const double height = run_share * kernels_.slots_in_a_strip / (density_ * 2.5 * (diameter + skin_));
  const bool is_fitted = left > span_ * least_fitted_share && left < never;
  const double rounds = std::max(std::ceil(left / span_ - most_stretch), 1.0);
  const double span = is_fitted ? left / rounds * (1 + overshoot) : span_;
  fitted_share_ = span / span_;
  const RoundPlan plan{skin_, settings_.row_height ? *settings_.row_height * diameter : height, span,
                       lead_share * span, events_per_wave_ / rate_};
  return rows_.can_follow(plan) ? std::optional(plan) : std::nullopt;
}

// A disk that leaves its skin ends about one round in four.
void Pacer::review_round(double now) {
  density_ = rows_.density();
  const double span = rows_.frame.span;
  const bool is_whole = now >= rows_.frame.origin + span * (1 - 2 * overshoot);
  if (is_whole && fitted_share_ < 0.5) return;  // which says little about a longer one
  span_ = (is_whole ? 1.15 * span : 0.75 * span + 0.25 * (now - rows_.frame.origin)) / fitted_share_;
  skin_ *= is_whole ? 0.97 : 1.1;
}

WindowPlan Pacer::plan_window(std::uint64_t most_events) const {
  const auto wanted = static_cast<double>(most_events);
  const double full_waves = std::min(wanted, events_per_window) / events_per_wave_;
  return {static_cast<std::size_t>(std::min(wanted, events_per_wave_)) + 1,
          static_cast<std::uint32_t>(std::clamp(full_waves, 1.0, most_full_waves))};
}

void Pacer::review_window(double duration, std::size_t events) {
  const double disks = rows_.size();
  const double prior = disks / 4;  // so that a lull of a few windows does not upset the rate
  rate_ *= std::max((double(events) + prior) / (rate_ * duration + prior), 0.25);
  rate_ = std::clamp(rate_, 1 / tolerance::longest_span, tolerance::longest_span);

  double cost = cost_of_sorting * disks * double(counts_.rounds - charged_.rounds);
  for (const auto& [count, each] : costs) cost += each * double(counts_.*count - charged_.*count);
  charged_ = counts_;
  const double spacings = std::min(disks * rows_.frame.mean_speed * duration * std::sqrt(density_),
                                   most_spacings_per_event * double(events));
  const double saved = queue_cost * double(events) + queue_cost_of_flying * spacings;
  credit_ = std::min(credit_ + saved - kernels_.relative_cost * cost, most_credit * disks);
}

}  // namespace carom
