#pragma once

#include <string>

#include "formats/frames/reading.hpp"

namespace carom {

// The file's text in UTF-8, from the encoding that the options name. A page has its own decoder.
std::string decoded(const Input& input);

}  // namespace carom
