#include <set>

#include "base/any_of.hpp"
#include "base/words.hpp"
#include "scene/keys.hpp"
#include "scene/kinds.hpp"
#include "scene/validate/checks.hpp"

namespace carom {
namespace {

using Names = std::vector<std::string_view>;

void check_given(const std::string& kind, const Names& given, const Field& field) {
  if (contains(given, kind)) return;
  if (given.empty())
    field.refuse({"no_kinds", "is {}, but no disk has a kind. Give some a \"kind\".", excerpt(kind)});
  field.refuse({"unknown_kind", "is {}, a kind that no disk has or can take. The nearest is {}.",
                excerpt(kind), excerpt(nearest_name(kind, given))});
}

void check_pair(const PairRule& pair, const Field& field) {
  check_fields(pair, field);
  const Field kinds = field["kinds"];
  if (pair.kinds.size() != 2)
    kinds.refuse({"not_two_kinds", "must name two kinds, such as [\"A\", \"*\"]. \"*\" is any disk."});
  if (pair.well && !(pair.well->range > 1)) {
    field["well"]["range"].refuse({"range_not_above_one",
                                   "is {}, but must be above 1: it is in units of the contact distance.",
                                   pair.well->range});
  }
  if (pair.collide == false && (pair.restitution || pair.friction || pair.stick == true))
    field.refuse({"rule_without_contact", "says how two disks collide, and also that they do not."});
}

void check_count(std::size_t rules, const Field& list) {
  if (rules > most_rules) list.refuse({"too_many_rules", "lists more than {} rules.", most_rules});
}

void check_paired_kinds(const std::vector<PairRule>& pairs, const Names& given, const Field& list) {
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    for (std::size_t side = 0; side < 2; ++side) {
      if (pairs[i].kinds[side] != any_kind) check_given(pairs[i].kinds[side], given, list[i]["kinds"][side]);
    }
  }
}

void check_passing_kinds(const Obstacle& obstacle, const Names& given, const Field& field) {
  const auto& rules = obstacle.traits.passes;
  const Field list = field["passes"];
  for (std::size_t i = 0; rules && i < rules->size(); ++i) {
    const Field rule = rules->size() == 1 ? list : list[i];
    if (const auto& kind = (*rules)[i].kind; kind && kind != any_kind)
      check_given(*kind, given, rule["kind"]);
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
  if (reaction.to.size() != reaction.from.size() && !(reaction.from.size() == 1 && reaction.to.empty()))
    to.refuse(
        {"unequal_sides", "must name as many kinds as \"from\". Only a reaction of one disk can remove it."});
  for (std::size_t side = 0; side < reaction.to.size(); ++side) check_new_kind(reaction.to[side], to[side]);
  for (std::size_t side = 0; side < reaction.from.size(); ++side)
    check_given(reaction.from[side], given, from[side]);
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

void check_pairs(const std::vector<PairRule>& pairs, const Field& list) {
  check_count(pairs.size(), list);
  for (std::size_t i = 0; i < pairs.size(); ++i) check_pair(pairs[i], list[i]);
}

void check_kinds(const Scene& scene) {
  const Field reactions = whole_scene["reactions"];
  check_count(scene.reactions.size(), reactions);
  check_listed(scene.kinds, whole_scene["kinds"]);
  const std::vector<Appearance> kinds = kinds_of(scene);
  if (kinds.size() > most_kinds) {
    whole_scene.refuse({"too_many_kinds", "has {} kinds, but one with rules for kinds can have {}.",
                        kinds.size(), most_kinds});
  }
  Names given;
  for (const Appearance& each : kinds) given.emplace_back(each.kind);
  check_pairs(scene.pairs, whole_scene["pairs"]);
  check_paired_kinds(scene.pairs, given, whole_scene["pairs"]);
  for (std::size_t i = 0; i < scene.obstacles.size(); ++i)
    check_passing_kinds(scene.obstacles[i], given, whole_scene["obstacles"][i]);
  for (std::size_t i = 0; i < scene.changes.size(); ++i) {
    if (const auto* add = std::get_if<Change::AddObstacle>(&scene.changes[i].action))
      check_passing_kinds(add->obstacle, given, whole_scene["changes"][i]["add_obstacle"]);
    if (const auto* set = std::get_if<Change::SetPairs>(&scene.changes[i].action))
      check_paired_kinds(set->pairs, given, whole_scene["changes"][i]["pairs"]);
  }
  for (std::size_t i = 0; i < scene.reactions.size(); ++i)
    check_reaction(scene.reactions[i], given, reactions[i]);
}

}  // namespace carom
