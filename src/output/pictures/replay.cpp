// Pictures and films of the frames that a file holds.
#include <chrono>
#include <cmath>

#include "base/text.hpp"
#include "carom/parts/checkpoint_file.hpp"
#include "carom/render.hpp"
#include "formats/scene_file.hpp"
#include "output/pictures/film_file.hpp"
#include "output/pictures/painter.hpp"

namespace carom {
namespace {

// The disks need not fit: another program's soft ones may overlap.
class StoredFrames {
 public:
  StoredFrames(const std::string& name, const std::vector<Override>& overrides, const ReadOptions& reading)
      : name_(name), file_(name_, overrides, reading) {}

  [[nodiscard]] std::size_t size() const { return file_.frames(); }
  [[nodiscard]] std::size_t chosen() const { return file_.chosen_frame(); }
  [[noreturn]] void refuse(const Message& cause) const {
    carom::refuse({"at_place", "{}: {cause}", name_, cause});
  }

  // Valid until the next call.
  Moment at(std::size_t index) {
    FileFrame frame = file_.read(index);
    if (!frame.scene.gases.empty()) refuse({"gas_not_stored", "a gas has no stored disks to draw."});
    disks_ = std::exchange(frame.scene.disks, {});
    numbers_ = std::move(frame.numbers);
    const auto disk = [this](std::size_t i) {
      const std::uint32_t number = i < numbers_.size() ? numbers_[i] : std::uint32_t(i);
      const Disk& stored = disks_[i];
      return DiskState{number, stored.position, stored.velocity, stored.radius, 0, {}, stored.spin};
    };
    const auto appearance = [this](std::size_t i) -> const Appearance& { return disks_[i].appearance; };
    const double time = frame.time.value_or(double(index));
    return {std::move(frame.scene), {disks_.size(), disk, appearance}, nullptr, time};
  }

  std::size_t last_by(double time) {
    if (at(0).time > time) refuse({"first_frame_later", "its first frame is later than time {}.", time});
    std::size_t low = 0;
    for (std::size_t high = size(); high - low > 1;) {
      const std::size_t middle = (low + high) / 2;
      (at(middle).time <= time ? low : high) = middle;
    }
    return low;
  }

 private:
  std::string name_;
  SceneFile file_;
  std::vector<Disk> disks_;
  std::vector<std::uint32_t> numbers_;
};

// Reports on one pass through the frames, and tells whether it goes on.
auto start_pass(const ProgressCallback& on_progress, bool preparing) {
  return [&on_progress, preparing, began = std::chrono::steady_clock::now()](std::size_t done,
                                                                             std::size_t all, double time) {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
    return !on_progress || on_progress({preparing, double(done) / double(all), spent.count(), time});
  };
}

Rendered picture_of(StoredFrames& frames, const std::string& path, const RenderPlan& plan) {
  const Moment still = frames.at(plan.until ? frames.last_by(*plan.until) : frames.chosen());
  Painter painter(still, plan.look, {plan.width, plan.height});
  painter.save(path, still);
  return painter.report({}, 1, still.time, still.time);
}

Rendered film_of(StoredFrames& frames, const std::string& path, const RenderPlan& plan,
                 const ProgressCallback& on_progress) {
  const double rate = frame_rate(plan, path);
  FilmFile film(path, rate);
  Rendered cancelled;
  cancelled.run.ending = Ending::cancelled;

  std::vector<std::pair<std::size_t, double>> chosen;  // index and time
  Extent extent;
  const auto survey_goes_on = start_pass(on_progress, true);
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const Moment still = frames.at(index);
    if (!survey_goes_on(index, frames.size(), still.time)) return cancelled;
    if (still.time < plan.from.value_or(-never) || still.time > plan.until.value_or(never)) continue;
    chosen.emplace_back(index, still.time);
    extent.add(still.surroundings, still.disks);
  }
  if (chosen.empty()) frames.refuse({"no_frame_in_span", "no frame lies between {@from} and {@until}."});
  const std::size_t count = plan.seconds ? frame_count(*plan.seconds, rate) : chosen.size();
  if (count > most_film_frames) {
    frames.refuse({"too_many_film_frames", "a film can have {} frames at most. Pass {@seconds S}.",
                   grouped(most_film_frames)});
  }

  Painter painter(extent, plan.look, film_size(plan, path));
  const double stride = count > 1 ? double(chosen.size() - 1) / double(count - 1) : 0;
  const auto filming_goes_on = start_pass(on_progress, false);
  for (std::size_t shown = 0; shown < count; ++shown) {
    const auto [index, time] = chosen[std::llrint(double(shown) * stride)];
    if (!filming_goes_on(shown, count, time)) return cancelled;
    film.add(painter.image(frames.at(index)));
  }
  film.commit();
  return painter.report({}, count, chosen.front().second, chosen.back().second);
}

}  // namespace

bool is_replay(const std::string& file_or_example, const std::string& path, const RenderPlan& plan,
               ReadOptions reading) {
  if (reading.frame && (is_film(path) || plan.until || plan.collisions)) return false;
  if (is_stream(file_or_example) || is_checkpoint(file_or_example)) return false;
  reading.note = {};
  const std::vector<Override> none;
  return StoredFrames(file_or_example, none, reading).size() > 1;
}

Rendered replay(const std::string& file, const std::string& path, const RenderPlan& plan,
                const std::vector<Override>& overrides, const ReadOptions& reading,
                const ProgressCallback& on_progress) {
  check(plan, path);
  check_outputs({path}, {file});
  StoredFrames frames(file, overrides, reading);
  if (plan.collisions || plan.trails > 0) {
    frames.refuse(
        {"stored_frames_lack_collisions",
         "stored frames have no collisions to count or to draw trails through. To simulate from one "
         "of them, pass {@frame K}."});
  }
  return is_film(path) ? film_of(frames, path, plan, on_progress) : picture_of(frames, path, plan);
}

}  // namespace carom
