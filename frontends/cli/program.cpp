#include "program.hpp"

#include <exception>
#include <new>

#include "carom/error.hpp"
#include "command.hpp"
#include "console.hpp"
#include "signals.hpp"

namespace carom::cli {

Options& default_options() {
  static Options options;
  return options;
}

int run_program(int argc, const char* const* argv) {
  install_signal_handlers();
  spell_option = [](std::string_view name, std::string_view value) {
    return "--" + std::string(name) + (value.empty() ? "" : " ") + std::string(value);
  };
  try {
    return dispatch(argc, argv);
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
