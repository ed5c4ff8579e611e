// From a JSON tree to a scene. Only the form is checked here; values are checked by scene/validate.hpp.
#pragma once

#include "carom/scene.hpp"
#include "scene/json_field.hpp"

namespace carom {

inline constexpr int scene_format = 1;

// Refuses a newer format. This comes before anything else, since a newer file may have other keys.
void check_format(const JsonField& json);
Disk read_disk(const JsonField& json);
Change read_change(const JsonField& json);
Scene read_scene(const JsonField& json);

}  // namespace carom
