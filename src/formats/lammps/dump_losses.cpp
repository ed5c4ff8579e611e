#include "formats/lammps/dump_losses.hpp"

#include "base/words.hpp"
#include "scene/json/to_json.hpp"

namespace carom {
namespace {

// The keys that a dump has in some form, and those that say nothing about a state.
constexpr std::string_view keys_not_lost =
    " box bounds periodic disks gas density inertia title description seed until changes ";

template <class Struct>
void add_lost_keys(const Struct& object, std::set<std::string_view>& keys) {
  static const Struct usual{};
  for_each_field<Struct>([&]<class Value>(const Key<Struct, Value>& key) {
    if (key.presence != Presence::inlined && !is_among(key.name, keys_not_lost) &&
        !is_default(object.*key.member, usual.*key.member))
      keys.insert(key.name);
  });
}

}  // namespace

bool is_lammps_type(const std::string& kind) {
  const std::uint64_t type = to_count(kind).value_or(0);
  return type > 0 && type <= INT32_MAX && std::to_string(type) == kind;
}

void DumpLosses::add(const Scene& surroundings) {
  add_lost_keys(surroundings, keys_);
  if (surroundings.box) add_lost_keys(*surroundings.box, keys_);
}

void DumpLosses::add(std::span<const Appearance> appearances) {
  for (const auto& [kind, color] : appearances) {
    if (!color.empty()) keys_.insert("color");
    if (!kind.empty() && !is_lammps_type(kind)) keys_.insert("kind");
  }
}

std::optional<Message> DumpLosses::warning(const std::string& path) const {
  if (keys_.empty()) return std::nullopt;
  std::string names;
  for (const std::string_view key : keys_) names += (names.empty() ? "" : ", ") + excerpt(key);
  return Message{
      "lost_in_dump",
      "{} lacks the scene's {}: a LAMMPS dump holds only disks with numbered types, and their box. "
      "The other formats keep everything.",
      path, names};
}

}  // namespace carom
