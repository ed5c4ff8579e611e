// Which reader a file gets: by the options, or else its extension, or else its contents.
#pragma once

#include <memory>

#include "readers/frame.hpp"

namespace carom {

// None for JSON.
std::unique_ptr<FrameReader> reader_for(const Input& input);

}  // namespace carom
