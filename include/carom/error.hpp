#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace carom {

// Bad input. The message says where, what, and what to do.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message, std::string field = {})
      : std::runtime_error(message), field_(std::move(field)) {}

  // The scene's field at fault, such as "disks.3.mass", or empty. A reader turns it into a line number.
  [[nodiscard]] const std::string& field() const { return field_; }

 private:
  std::string field_;
};

}  // namespace carom
