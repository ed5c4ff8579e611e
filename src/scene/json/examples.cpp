#include "carom/examples.hpp"

#include "carom/scene_json.hpp"

namespace carom {
namespace {

Example make_example(const char* name, const char* subject, std::string_view json) {
  const Scene scene = parse_scene(json, name);
  return {name, scene.title, scene.description, json, subject};
}

}  // namespace

const std::vector<Example>& examples() {
  static const std::vector<Example> all{
#include "example_files.inc"  // made from examples/*.json by cmake/Examples.cmake
  };
  return all;
}

const Example* find_example(std::string_view name) {
  for (const Example& example : examples()) {
    if (example.name == name) return &example;
  }
  return nullptr;
}

}  // namespace carom
