#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_value.hpp"
#include "scene/field.hpp"

namespace carom {

// A JSON value at its place in a scene. Asking for what it is not throws an InputError naming that place.
// It points to its parent, which must outlive it.
class JsonField {
 public:
  using Names = std::span<const std::string_view>;

  JsonField(const JsonValue* value, const Field& field) : value_(value), field_(field) {}

  // False for a member that is absent. A null is present, and wrong: programs write it for NaN.
  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] bool is(JsonValue::Type type) const { return value_ != nullptr && value_->type == type; }

  // Requires an object with no other keys than these.
  void allow(Names keys) const;
  JsonField operator[](std::string_view key) const { return {value().find(key), field_[key]}; }
  // Those of an object, as written.
  [[nodiscard]] std::vector<std::string_view> keys() const;
  // The key of the only member but the `others`. `what` says what such a member is.
  [[nodiscard]] std::string_view only_key(std::string_view what, Names others = {}) const;

  // The length of a list.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] JsonField at(std::size_t index) const { return {&value().items[index], field_[index]}; }
  // Requires a list of two, which should look like `form`.
  void require_pair(std::string_view form) const;

  [[nodiscard]] bool truth() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::optional<double> optional_number() const;
  [[nodiscard]] std::uint64_t whole(std::uint64_t most = UINT64_MAX) const;
  [[nodiscard]] Vec2 vector() const;
  // Empty if absent.
  [[nodiscard]] std::string text() const;
  // Which of the names the text is.
  [[nodiscard]] int choice(Names names) const;
  [[nodiscard]] int choice(std::initializer_list<std::string_view> names) const {
    return choice(Names(names));
  }

  [[noreturn]] void refuse(const Message& complaint) const { field_.refuse(complaint); }

 private:
  [[nodiscard]] const JsonValue& value() const;
  [[nodiscard]] const JsonValue& expect(JsonValue::Type type, std::string_view wanted) const;
  [[noreturn]] void refuse_as_not(const Message& wanted) const;

  const JsonValue* value_;
  Field field_;
};

}  // namespace carom
