#pragma once

#include "dynamics/world.hpp"

namespace carom {

// Whether it is certain that no event will ever happen, given that none does up to the local time
// `quiet_until`. It takes O(N log N), and says no when in doubt; asked with a later time, it knows more.
bool nothing_will_happen(const World& world, double quiet_until);

}  // namespace carom
