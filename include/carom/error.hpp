// What the library says to a user: English text, with a code and arguments for whoever words it otherwise.
#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

// Written as {"not_positive", "is {}, but must be positive.", value}. A code has one template, with:
//   {} {1} {:g}   an argument, as in std::format
//   {cause}       the next argument, which is the heart of the matter; the rest only says where
//   {@radius R}   an option and perhaps its value, as the front end spells them
struct Message {
  std::string code;  // empty for a plain text or number
  std::string text;
  std::optional<double> number;
  std::vector<Message> arguments;    // each with its text as it stands in this one's
  std::vector<std::string> options;  // those that the text names, in its arguments too

  Message() = default;
  template <class... Arguments>
  Message(const char* name, const char* english, Arguments... values) : code(name) {
    fill(english, {Message(values)...});
  }
  // Texts and numbers stand for themselves.
  template <class Text>
  requires std::constructible_from<std::string, const Text&> Message(const Text& plain) : text(plain) {}
  Message(std::integral auto count) : text(std::to_string(count)), number(double(count)) {}
  Message(double value);

  // The message without the file, the field and whatever else was put around it.
  [[nodiscard]] const Message& cause() const { return cause_ ? arguments[*cause_].cause() : *this; }

 private:
  void fill(std::string_view english, std::initializer_list<Message> values);
  std::optional<std::size_t> cause_;
};

// Like a locale, this is the whole process's: a front end sets it once, before anything else. It starts as
// `radius = R`, or `radius` if there is no value.
extern std::string (*spell_option)(std::string_view name, std::string_view value);

// Bad input. The message says where, what, and what to do.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Message message, std::string field = {});

  [[nodiscard]] const Message& message() const { return message_; }
  // The scene's field at fault, such as "disks.3.mass", or empty. A reader turns it into a line number.
  [[nodiscard]] const std::string& field() const { return field_; }

 private:
  Message message_;
  std::string field_;
};

// Throws InputError.
[[noreturn]] void refuse(Message message, std::string field = {});

}  // namespace carom
