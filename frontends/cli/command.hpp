// How a command describes itself, and how it answers. To add one, add a file under commands/ that defines a
// Registration.
#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

namespace carom::cli {

// Exit statuses. A signal gives 128 plus its number.
inline constexpr int done = 0;
inline constexpr int failure = 1;
inline constexpr int bad_input = 2;
inline constexpr int cannot_go_on = 3;

// Writes a result to standard output. Throws std::system_error if it cannot.
inline void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

// Writes a message, as a line of standard error.
inline void tell(const char* message) noexcept { std::fprintf(stderr, "carom: %s\n", message); }
inline void tell(const std::string& message) noexcept { tell(message.c_str()); }

struct Option {
  enum class Use : std::uint8_t { optional, required, repeated };

  std::string names;       // "--until" or "-o,--output"; with no dash, a positional argument
  std::string value_name;  // "T"; empty for a flag and for a positional argument
  std::string help;
  // Takes the text given. The message of an InputError that it throws follows the option's name.
  std::function<void(const std::string&)> take;
  Use use = Use::optional;
};

class Command {
 public:
  virtual ~Command() = default;

  // The options store their values in this object.
  virtual std::vector<Option> options() = 0;
  // Returns the exit status. An InputError gives status 2, and any other exception 1.
  virtual int execute() = 0;
};

struct CommandEntry {
  int order = 0;  // in the list that --help prints
  std::string name;
  std::string summary;
  std::string footer;  // ends the command's --help
  std::function<std::unique_ptr<Command>()> make;
};

std::vector<CommandEntry>& registry();

template <class ConcreteCommand>
struct Registration {
  Registration(int order, const char* name, const char* summary, const std::string& footer) {
    registry().push_back({order, name, summary, footer, [] { return std::make_unique<ConcreteCommand>(); }});
  }
};

// Parses the command line and executes the command that it names. Returns the exit status.
int dispatch(int argc, const char* const* argv);

}  // namespace carom::cli
