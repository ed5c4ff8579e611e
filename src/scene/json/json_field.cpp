#include "scene/json/json_field.hpp"

#include <algorithm>
#include <cmath>

#include "base/any_of.hpp"
#include "base/words.hpp"

namespace carom {
namespace {

using Type = JsonValue::Type;
constexpr std::size_t longest_quote = 60;

std::string in_quotes(std::string_view text) { return json_text(text.substr(0, longest_quote)); }

Message describe(const JsonValue& value) {
  switch (value.type) {
    case Type::boolean:
      return value.truth ? "true" : "false";
    case Type::number:
      return json_number(value.number);
    case Type::text:
      return {"the_text", "the text {}", in_quotes(value.text)};
    case Type::list:
      return {"a_list_of", "a list of {}", value.items.size()};
    case Type::object:
      return "an object";
    default:
      return "null";
  }
}

std::string listed(JsonField::Names names) {
  std::string list;
  for (const std::string_view name : names) list += (list.empty() ? "" : ", ") + in_quotes(name);
  return list;
}

Message advice_on_key(std::string_view typed, JsonField::Names keys) {
  const std::string_view nearest = nearest_name(typed, keys);
  if (edits_between(typed, nearest) <= (nearest.size() + 1) / 3)
    return {"nearest_name", "Did you mean {}?", in_quotes(nearest)};
  return {"known_keys", "The keys here are {}.", listed(keys)};
}

}  // namespace

const JsonValue& JsonField::value() const {
  if (value_ == nullptr) refuse({"missing_key", "is missing."});
  return *value_;
}

void JsonField::refuse_as_not(const Message& wanted) const {
  refuse({"wrong_form", "must be {}, but is {}.", wanted, describe(value())});
}

const JsonValue& JsonField::expect(Type type, std::string_view wanted) const {
  if (value().type != type) refuse_as_not(wanted);
  return value();
}

std::vector<std::string_view> JsonField::keys() const {
  std::vector<std::string_view> all;
  for (const JsonValue& member : expect(Type::object, "an object in { }").items) all.emplace_back(member.key);
  return all;
}

void JsonField::allow(Names keys) const {
  for (const JsonValue& member : expect(Type::object, "an object in { }").items) {
    if (contains(keys, member.key)) continue;
    const std::string owner = field_.path();
    carom::refuse(
        {"unknown_key", "unknown key {}{}. {}", in_quotes(member.key),
         owner.empty() ? Message() : Message{"in_owner", " in {}", owner}, advice_on_key(member.key, keys)},
        field_[member.key].path());
  }
}

std::string_view JsonField::only_key(std::string_view what, Names others) const {
  std::string_view key;
  for (const JsonValue& member : value().items) {
    if (contains(others, member.key)) continue;
    if (!key.empty()) {
      refuse({"two_in_one_entry", "must hold one {}, but has {} and {}. Give each its own entry.", what,
              in_quotes(key), in_quotes(member.key)});
    }
    key = member.key;
  }
  if (key.empty()) refuse({"empty_entry", "must hold one {}, but has none.", what});
  return key;
}

std::size_t JsonField::size() const { return expect(Type::list, "a list in [ ]").items.size(); }

void JsonField::require_pair(std::string_view form) const {
  if (expect(Type::list, form).items.size() != 2) refuse_as_not(form);
}

bool JsonField::truth() const { return expect(Type::boolean, "true or false").truth; }

double JsonField::number() const { return expect(Type::number, "a number").number; }

std::optional<double> JsonField::optional_number() const {
  return *this ? std::optional(number()) : std::nullopt;
}

std::uint64_t JsonField::whole(std::uint64_t most) const {
  const double real = number();
  std::optional<std::uint64_t> whole = value().whole;
  // Past 2⁵³ a number written with a point or an exponent may have lost digits.
  if (!whole && real >= 0 && real <= 0x1p53 && std::floor(real) == real)
    whole = static_cast<std::uint64_t>(real);
  if (!whole || *whole > most) refuse_as_not({"a_whole_number", "a whole number from 0 to {}", most});
  return *whole;
}

Vec2 JsonField::vector() const {
  require_pair("two numbers, [x, y]");
  return {at(0).number(), at(1).number()};
}

std::string JsonField::text() const {
  return *this ? expect(Type::text, "text in quotes").text : std::string();
}

int JsonField::choice(Names names) const {
  const auto found = std::find(names.begin(), names.end(), value().text);
  if (found == names.end()) refuse_as_not({"one_of", "one of {}", listed(names)});
  return static_cast<int>(found - names.begin());
}

}  // namespace carom
