#include "program.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <new>

#include "carom/error.hpp"
#include "command.hpp"
#include "system/system.hpp"

namespace carom::cli {
namespace {

constexpr int signal_status_base = 128;

std::atomic<bool> deferring{false};
std::atomic<int> first_signal{0};
std::atomic<std::time_t> first_signal_time{0};

void on_signal(int number) {
  const std::time_t now = std::time(nullptr);
  if (deferring && first_signal == 0) {
    first_signal_time = now;
    first_signal = number;
  }
  // `timeout` and job schedulers send a signal twice in a row, which must not cost the outputs.
  const bool is_insistent = (number == SIGINT || number == SIGTERM) && now - first_signal_time >= 2;
  if (!deferring || is_insistent) std::_Exit(signal_status_base + number);
}

}  // namespace

void defer_signals() { deferring = true; }

bool interrupted() { return first_signal != 0; }

int interrupted_status() { return signal_status_base + first_signal; }

Options& default_options() {
  static Options options;
  return options;
}

int run_program(int argc, const char* const* argv) {
  os::handle_signals(on_signal);
  spell_option = [](std::string_view name, std::string_view value) {
    return "--" + std::string(name) + (value.empty() ? "" : " ") + std::string(value);
  };
  try {
    const std::vector<std::string> words = os::begin_program(argc, argv);
    std::vector<const char*> pointers(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].c_str();
    return dispatch(int(words.size()), pointers.data());
  } catch (const InputError& error) {
    tell(error.what());
    return bad_input;
  } catch (const std::bad_alloc&) {
    tell("out of memory.");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return failure;
}

}  // namespace carom::cli
