#pragma once

#include <string>

namespace carom {

// A JSON Schema of scenes, for editors. It knows every key and its form, but not how one bears on another.
std::string scene_schema();

}  // namespace carom
