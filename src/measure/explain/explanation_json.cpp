#include <array>

#include "base/json_value.hpp"
#include "carom/explain.hpp"

namespace carom {
namespace {

std::string pair(const std::string& one, const std::string& two) { return "[" + one + ", " + two + "]"; }
std::string pair(const std::array<double, 2>& numbers) { return json_vector({numbers[0], numbers[1]}); }

std::string encode(const Friction& friction, const Explanation& explanation) {
  const auto spin_of = [](const Explanation::Moment& moment) {
    return "[" + json_number(moment.spin.x) + ", " + json_number(moment.spin.y) + ", " +
           json_number(moment.spin.z) + "]";
  };
  const auto& [first, second] = explanation.bodies;
  return JsonObject()
      .add("coefficient", json_mass(friction.coefficient))
      .add("tangential_restitution", json_number(friction.tangential_restitution))
      .add("inertia", json_number(friction.inertia))
      .add("normal_impulse", json_number(friction.normal_impulse))
      .add("slip", json_vector(friction.slip))
      .add("to_grip", json_number(friction.to_grip))
      .add("impulse", json_vector(friction.impulse))
      .add("changes", pair(json_vector(first.change_by_friction), json_vector(second.change_by_friction)))
      .add("spins_before", pair(spin_of(first.before), spin_of(second.before)))
      .add("spins_after", pair(spin_of(first.after), spin_of(second.after)))
      .str();
}

// A disk's number, or the name of a surface in quotes.
std::string second_of(const auto& contact) {
  return contact.with == Collision::With::disk ? second_name(contact) : json_text(second_name(contact));
}

std::string encode(const GroupContact& contact) {
  return JsonObject()
      .add("first", std::to_string(contact.first))
      .add("second", second_of(contact))
      .add("normal", json_vector(contact.normal))
      .add("closing", json_number(contact.closing))
      .add("impulse", json_number(contact.impulse))
      .add("friction", json_number(contact.friction))
      .str();
}

std::string encode(const Message& note) { return json_text(note.text); }

std::string list_of(const auto& items) {
  std::string list;
  for (const auto& item : items) list += (list.empty() ? "" : ", ") + encode(item);
  return "[" + list + "]";
}

std::string encode(const Explanation::Moment& moment) {
  return JsonObject()
      .add("velocity", json_vector(moment.velocity))
      .add("along", json_number(moment.along))
      .add("along_part", json_vector(moment.along_part))
      .add("across_part", json_vector(moment.across_part))
      .add("momentum", moment.momentum ? json_vector(*moment.momentum) : "null")
      .add("energy", moment.energy ? json_number(*moment.energy) : "null")
      .str();
}

std::string encode(const Explanation::Body& body, const Party& party) {
  return JsonObject()
      .add("position", json_vector(party.position))
      .add("radius", json_number(party.radius))
      .add("mass", json_mass(body.mass))
      .add("change_by_rule", json_vector(body.change_by_rule))
      .add("before", encode(body.before))
      .add("after", encode(body.after))
      .str();
}

std::string encode(const Explanation::Sums& sums) {
  return JsonObject()
      .add("momentum", json_vector(sums.momentum))
      .add("energy", json_number(sums.energy))
      .str();
}

std::string encode(const Explanation::Line& line) {
  return JsonObject()
      .add("direction", json_vector(line.direction))
      .add("before", pair(line.before))
      .add("v_tmp", json_number(line.v_tmp))
      .add("change", pair(line.change))
      .add("after", pair(line.after))
      .str();
}

}  // namespace

std::string to_json(const Explanation& explanation) {
  constexpr std::array rules{"none",         "slow_contact", "pressed_contact", "deep_pile",
                             "thermal_wall", "together",     "wedged"};
  const Collision& collision = explanation.collision;
  const auto& [first, second] = explanation.bodies;
  JsonObject json;
  if (collision.reaction) json.add("reaction", std::to_string(collision.reaction->number));
  if (const Friction* friction = explanation.friction()) json.add("friction", encode(*friction, explanation));
  if (const auto* group = explanation.group()) json.add("group", list_of(*group));
  if (collision.sticks) json.add("sticks", "true");
  json.add("time", json_number(collision.time))
      .add("first", std::to_string(collision.first.number))
      .add("second", second_of(collision))
      .add("with", json_text(name_of(collision.with)))
      .add("P", json_vector(explanation.p))
      .add("P_squared", json_number(explanation.p_squared))
      .add("v1r", json_number(first.projected))
      .add("v2r", json_number(second.projected))
      .add("v_tmp", json_number(explanation.v_tmp))
      .add("dV1", json_vector(first.change))
      .add("dV2", json_vector(second.change))
      .add("restitution", json_number(collision.restitution))
      .add("factor", json_number(explanation.factor))
      .add("rule", json_text(rules.at(static_cast<std::size_t>(collision.rule))))
      .add("on_a_line", explanation.on_a_line ? "true" : "false")
      .add("across_edge", explanation.across_edge ? "true" : "false")
      .add("line", encode(explanation.line))
      .add("bodies", pair(encode(first, collision.first), encode(second, collision.second)))
      .add("before", encode(explanation.before))
      .add("after", encode(explanation.after))
      .add("notes", list_of(explanation.notes));
  return json.str() + "\n";
}

}  // namespace carom
