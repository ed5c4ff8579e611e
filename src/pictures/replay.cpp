// Films of the frames that a file holds.
#include <fmt/core.h>

#include <chrono>
#include <cmath>

#include "carom/checkpoint.hpp"
#include "carom/render.hpp"
#include "carom/text.hpp"
#include "formats/read/input_file.hpp"
#include "formats/read/scene_file.hpp"
#include "pictures/film_file.hpp"
#include "pictures/painter.hpp"
#include "pictures/pixel_canvas.hpp"

namespace carom {
namespace {

// They need not fit: another program's soft disks may overlap.
DiskSource disks_of(const FileFrame& frame) {
  const std::vector<Disk>& disks = frame.scene.disks;
  return {disks.size(),
          [&](std::size_t i) {
            const auto number = i < frame.numbers.size() ? frame.numbers[i] : std::uint32_t(i);
            return DiskState{number, disks[i].position, disks[i].velocity, disks[i].radius};
          },
          [&](std::size_t i) -> const Appearance& { return disks[i].appearance; }};
}

// Reports on one pass through the frames.
class Pass {
 public:
  Pass(const ProgressCallback& on_progress, bool preparing)
      : on_progress_(on_progress), preparing_(preparing) {}

  [[nodiscard]] bool goes_on(std::size_t done, std::size_t all, double time) const {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began_;
    return !on_progress_ || on_progress_({preparing_, double(done) / double(all), spent.count(), time});
  }

 private:
  const ProgressCallback& on_progress_;
  bool preparing_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace

bool is_trajectory(const std::string& file_or_example, ReadOptions reading) {
  if (is_stream(file_or_example) || is_checkpoint(file_or_example)) return false;
  reading.note = {};
  const InputFile source(file_or_example);
  const std::vector<Override> none;
  return SceneFile({file_or_example, source.bytes(), reading}, none, [&] { source.release(); }).frames() > 1;
}

Rendered replay(const std::string& file, const std::string& path, const RenderPlan& plan,
                const std::vector<Override>& overrides, const ReadOptions& reading,
                const ProgressCallback& on_progress) {
  check(plan, path);
  if (!is_film(path))
    throw InputError(fmt::format("cannot film {}. Give it the extension .gif or .mp4.", path));
  if (plan.collisions || plan.trails > 0) {
    throw InputError(file +
                     ": stored frames have no collisions to count or to draw trails through. To "
                     "simulate from one of them, pass --frame K.");
  }
  const InputFile source(file);
  SceneFile frames({file, source.bytes(), reading}, overrides, [&] { source.release(); });
  const double rate = frame_rate(plan, path);
  FilmFile film(path, rate);
  Rendered result;
  result.run.ending = Ending::cancelled;

  std::vector<std::size_t> chosen;
  Extent extent;
  const Pass survey(on_progress, true);
  for (std::size_t index = 0; index < frames.frames(); ++index, source.release()) {
    const FileFrame frame = frames.read(index);
    const double time = frame.time.value_or(double(index));
    if (!survey.goes_on(index, frames.frames(), time)) return result;
    if (time < plan.from.value_or(-never) || time > plan.until.value_or(never)) continue;
    if (chosen.empty()) result.first_time = time;
    result.last_time = time;
    chosen.push_back(index);
    extent.add(frame.scene, disks_of(frame));
  }
  if (chosen.empty()) throw InputError(file + ": no frame lies between --from and --until.");
  const std::size_t count = plan.seconds ? frame_count(*plan.seconds, rate) : chosen.size();
  if (count > most_film_frames) {
    throw InputError(fmt::format("{}: a film can have {} frames at most. Pass --seconds S.", file,
                                 grouped(most_film_frames)));
  }

  const Framing framing(extent, plan.look, film_size(plan, path));
  Painter painter(framing, plan.look);
  PixelCanvas canvas(framing.width, framing.height, painter.background());
  const double stride = count > 1 ? double(chosen.size() - 1) / double(count - 1) : 0;
  const Pass filming(on_progress, false);
  for (std::size_t shown = 0; shown < count; ++shown, source.release()) {
    const std::size_t index = chosen[std::llrint(double(shown) * stride)];
    const FileFrame frame = frames.read(index);
    if (!filming.goes_on(shown, count, frame.time.value_or(double(index)))) return result;
    painter.paint(canvas, frame.scene, disks_of(frame));
    film.add(canvas.take());
  }
  film.commit();
  return {{},
          framing.width,
          framing.height,
          std::uint32_t(count),
          result.first_time,
          result.last_time,
          framing.top_speed};
}

}  // namespace carom
