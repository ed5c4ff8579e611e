#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "base/json_value.hpp"
#include "carom/scene_json.hpp"

namespace carom {

// "disks.3.mass" as "disks", "3", "mass".
std::vector<std::string_view> split_path(std::string_view path);
// The step as an index into a list, if it is all digits.
std::optional<std::size_t> as_index(std::string_view step);

// What is set or created has line 0. Throws InputError if the key leads nowhere.
void apply_override(const Override& change, JsonValue& scene);

bool touches_disks(const std::vector<Override>& overrides);

// The same for a scene that has been read. The result is not yet validated.
void apply_overrides(Scene& scene, const std::vector<Override>& overrides);

}  // namespace carom
