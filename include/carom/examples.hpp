// The catalogue of built-in scenes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace carom {

struct Example {
  std::string name;
  std::string title;
  std::string description;  // a line on what to watch
  std::string_view json;    // for parse_scene
  std::string subject;      // one word; those of a subject stand together
};

// In the order of a gallery: the first is the one to open with.
const std::vector<Example>& examples();

// The example of that name, or nullptr.
const Example* find_example(std::string_view name);

}  // namespace carom
