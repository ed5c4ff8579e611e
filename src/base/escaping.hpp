// Users' text, made safe to stand inside another language.
#pragma once

#include <string>
#include <string_view>

namespace carom {

// For the content of an HTML or SVG element, or an attribute in quotes.
std::string markup_escaped(std::string_view text);

// With %XX for each byte that is awkward, is % itself, or is not printable ASCII.
std::string percent_encoded(std::string_view text, std::string_view awkward);

}  // namespace carom
