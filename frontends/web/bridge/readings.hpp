// The measurements on show, and the points that the user has kept.
#pragma once

#include "reply.hpp"

namespace carom::web {

std::string readings_json(const Editor& editor);
// A row for the present means, for each kept point, and for each stretch of the present average.
std::string readings_csv(const Editor& editor);

}  // namespace carom::web
