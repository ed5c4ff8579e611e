#include "scene_arguments.hpp"

#include "console.hpp"
#include "values.hpp"

namespace carom::cli {
namespace {

Override parse_override(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw InputError("\"" + text + "\" is not KEY=VALUE, such as gas.packing=0.7.");
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

}  // namespace

std::vector<Option> SceneArguments::after(std::vector<Option> own) {
  std::vector<std::string> simd_choices = instruction_sets();
  std::string simd_help = "Vector instructions: auto (default)";
  for (const std::string& choice : simd_choices) simd_help += ", " + choice;
  simd_choices.insert(simd_choices.begin(), "auto");

  own.insert(own.begin(), {"SCENE", "", "A scene file, or the name of a built-in example", store(scene),
                           Option::Use::required});
  own.push_back({"--set", "KEY=VALUE", "Override a field of the scene, as in gas.packing=0.7; repeatable",
                 [this](const std::string& text) { overrides.push_back(parse_override(text)); },
                 Option::Use::repeated});
  own.push_back({"--engine", "NAME", "fast (default), or reference, which tests all pairs; same result",
                 [this](const std::string& text) {
                   const bool fast = parse_choice(text, {"fast", "reference"}) == "fast";
                   engine.engine = fast ? Options::Engine::fast : Options::Engine::reference;
                 }});
  own.push_back(
      {"--simd", "NAME", simd_help + "; same result",
       [this, simd_choices](const std::string& text) { engine.simd = parse_choice(text, simd_choices); }});
  own.push_back({"--threads", "N", "The most threads to use; the engine uses one",
                 [this](const std::string& text) { threads = parse_count(text, 1); }});
  return own;
}

Simulation SceneArguments::open() const {
  if (threads > 1) tell("the engine runs on one thread, with the same result.");
  return open_simulation(scene, overrides, engine);
}

}  // namespace carom::cli
