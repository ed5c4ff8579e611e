#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "carom/error.hpp"

namespace carom {

// A place in a scene, such as disks.3.mass, spelt out only when there is an error to report.
// It points to its parent, which must outlive it.
class Field {
 public:
  Field() = default;

  Field operator[](std::string_view name) const { return {this, name, 0}; }
  Field operator[](std::size_t index) const { return {this, {}, index}; }

  [[nodiscard]] std::string path() const {
    std::string text;
    for (const Field* at = this; at->parent_ != nullptr; at = at->parent_) {
      if (at != this) text.insert(0, ".");
      text.insert(0, at->name_.empty() ? std::to_string(at->index_) : std::string(at->name_));
    }
    return text;
  }

  // The complaint is the rest of a sentence whose subject is this field.
  [[noreturn]] void refuse(const Message& complaint) const {
    if (parent_ == nullptr) carom::refuse({"in_scene", "the scene {cause}", complaint});
    carom::refuse({"in_field", "{} {cause}", path(), complaint}, path());
  }

 private:
  Field(const Field* parent, std::string_view name, std::size_t index)
      : parent_(parent), name_(name), index_(index) {}

  const Field* parent_ = nullptr;
  std::string_view name_;
  std::size_t index_ = 0;
};

// The root of all places: whole_scene["disks"][3]["mass"].
inline constexpr Field whole_scene;

}  // namespace carom
