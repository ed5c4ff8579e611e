// Colours as people write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace carom {

// "#rrggbb" for that form, "#rgb" or a plain name.
std::optional<std::string> parse_color(std::string_view text);

}  // namespace carom
