#pragma once

#include <functional>
#include <string>

namespace carom {

// Without `write`, the items are JSON already.
template <class Items, class Write = std::identity>
std::string json_list(const Items& items, Write write = {}) {
  std::string list;
  for (const auto& item : items) list += (list.empty() ? "" : ",") + write(item);
  return "[" + list + "]";
}

}  // namespace carom
