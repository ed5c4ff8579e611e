#include <algorithm>
#include <set>

#include "base/words.hpp"
#include "scene/keys.hpp"
#include "scene/kinds.hpp"

namespace carom {
namespace {

using Names = std::vector<std::string_view>;

void check_given(const std::string& kind, const Names& given, const Field& field) {
  if (std::count(given.begin(), given.end(), kind) > 0) return;
  if (given.empty())
    field.refuse({"no_kinds", "is {}, but no disk has a kind. Give some a \"kind\".", excerpt(kind)});
  field.refuse({"unknown_kind", "is {}, a kind that no disk has or can take. The nearest is {}.",
                excerpt(kind), excerpt(nearest_name(kind, given))});
}

void check_pair(const PairRule& pair, const Names& given, const Field& field) {
  check_fields(pair, field);
  const Field kinds = field["kinds"];
  if (pair.kinds.size() != 2)
    kinds.refuse({"not_two_kinds", "must name two kinds, such as [\"A\", \"*\"]. \"*\" is any disk."});
  for (std::size_t side = 0; side < 2; ++side) {
    if (pair.kinds[side] != any_kind) check_given(pair.kinds[side], given, kinds[side]);
  }
}

void check_timing(const Reaction& reaction, const Field& field) {
  if (reaction.from.size() == 2) {
    if (!reaction.after && !reaction.rate) return;
    field[reaction.after ? "after" : "rate"].refuse(
        {"only_for_one_disk", "is for a reaction of one disk. Two react when they collide."});
  }
  if (reaction.activation != 0 || reaction.release != 0 || reaction.probability != 1) {
    field.refuse({"only_for_two_disks",
                  "is of one disk, so it has no \"activation\", \"release\" or \"probability\"."});
  }
  if (reaction.after.has_value() == reaction.rate.has_value())
    field.refuse({"after_or_rate", "is of one disk, and needs either \"after\" or \"rate\"."});
  if (reaction.to == reaction.from)
    field["to"].refuse({"same_kind", "is the kind that the disk already has."});
}

void check_reaction(const Reaction& reaction, const Names& given, const Field& field) {
  check_fields(reaction, field);
  const Field from = field["from"];
  const Field to = field["to"];
  if (reaction.from.empty() || reaction.from.size() > 2)
    from.refuse({"one_or_two_kinds", "must name one kind, or two."});
  if (reaction.to.size() != reaction.from.size())
    to.refuse({"unequal_sides", "must name as many kinds as \"from\": a reaction keeps its disks."});
  for (std::size_t side = 0; side < reaction.from.size(); ++side) {
    check_new_kind(reaction.to[side], to[side]);
    check_given(reaction.from[side], given, from[side]);
  }
  check_timing(reaction, field);
}

void check_listed(const std::vector<Appearance>& kinds, const Field& list) {
  std::set<std::string_view> seen;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const Field field = list[i];
    check_appearance(kinds[i], field);
    if (kinds[i].kind.empty()) field["kind"].refuse({"missing_key", "is missing."});
    if (!seen.insert(kinds[i].kind).second) field["kind"].refuse({"kind_twice", "is listed twice."});
  }
}

}  // namespace

void check_kinds(const Scene& scene) {
  const Field pairs = whole_scene["pairs"];
  const Field reactions = whole_scene["reactions"];
  if (std::max(scene.pairs.size(), scene.reactions.size()) > most_rules) {
    (scene.pairs.size() > most_rules ? pairs : reactions)
        .refuse({"too_many_rules", "lists more than {} rules.", most_rules});
  }
  check_listed(scene.kinds, whole_scene["kinds"]);
  const std::vector<Appearance> kinds = kinds_of(scene);
  if (kinds.size() > most_kinds) {
    whole_scene.refuse({"too_many_kinds", "has {} kinds, but one with rules for kinds can have {}.",
                        kinds.size(), most_kinds});
  }
  Names given;
  for (const Appearance& each : kinds) given.emplace_back(each.kind);
  for (std::size_t i = 0; i < scene.pairs.size(); ++i) check_pair(scene.pairs[i], given, pairs[i]);
  for (std::size_t i = 0; i < scene.reactions.size(); ++i)
    check_reaction(scene.reactions[i], given, reactions[i]);
}

}  // namespace carom
