#include "carom/load.hpp"

#include <utility>

#include "formats/read/input_file.hpp"
#include "formats/read/scene_file.hpp"
#include "scene/fit.hpp"

namespace carom {
namespace {

Scene fitting_scene(SceneFile& file) {
  FileFrame frame = file.read(file.chosen_frame());
  try {
    check_fit(frame.scene, listed_particles(frame.scene));
  } catch (const InputError& error) {
    file.refuse_start(error, frame);
  }
  return std::move(frame.scene);
}

}  // namespace

Scene read_scene(std::string_view name, std::string_view bytes, const std::vector<Override>& overrides,
                 const ReadOptions& reading) {
  SceneFile file({name, bytes, reading}, overrides);
  return fitting_scene(file);
}

Scene load_scene(const std::string& file_or_example, const std::vector<Override>& overrides,
                 const ReadOptions& reading) {
  const InputFile source(file_or_example);
  SceneFile file({file_or_example, source.bytes(), reading}, overrides, [&] { source.release(); });
  return fitting_scene(file);
}

Simulation open_simulation(const std::string& file_or_example, const std::vector<Override>& overrides,
                           const Options& options, const ReadOptions& reading) {
  const InputFile source(file_or_example);
  SceneFile file({file_or_example, source.bytes(), reading}, overrides, [&] { source.release(); });
  FileFrame frame = file.read(file.chosen_frame());
  source.release();
  try {
    return Simulation(std::move(frame.scene), options);
  } catch (const InputError& error) {
    file.refuse_start(error, frame);
  }
}

}  // namespace carom
