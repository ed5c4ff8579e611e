#include <fmt/format.h>

#include "base/text.hpp"
#include "carom/save.hpp"
#include "command.hpp"
#include "scene_arguments.hpp"
#include "values.hpp"

namespace carom::cli {
namespace {

class ConvertCommand : public Command {
 public:
  std::vector<Option> options() override {
    std::vector<Option> options = source_.reading_options();
    options.insert(options.begin(), {{"IN", "", "A file that carom reads, or the name of a built-in example",
                                      store(source_.scene), Option::Use::required},
                                     {"OUT", "", "A .json, .csv, .tsv, .xyz, .gsd, .lammpstrj or .carom file",
                                      store(output_), Option::Use::required}});
    return options;
  }

  int execute() override {
    const std::size_t frames = convert(source_.scene, output_, source_.overrides, source_.reading);
    if (frames > 1) tell(fmt::format("wrote {} frames to {}.", grouped(frames), output_));
    return done;
  }

 private:
  SceneArguments source_;
  std::string output_;
};

const Registration<ConvertCommand> convert_registration(
    50, "convert", "Write a scene or a trajectory in another format",
    R"(The extensions give the formats. Every frame is copied, unless --frame names one or OUT is a
scene (.json) or a checkpoint (.carom).

Examples:
  carom convert pucks.csv pucks.json --box 200,100 --radius 3
  carom convert run.gsd run.xyz
  carom convert run.gsd tenth.csv --frame 10)");

}  // namespace
}  // namespace carom::cli
