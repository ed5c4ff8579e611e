#include <exception>
#include <new>

#include "carom/error.hpp"
#include "command.hpp"
#include "console.hpp"
#include "signals.hpp"

int main(int argc, char** argv) {
  using namespace carom::cli;
  install_signal_handlers();
  try {
    return dispatch(argc, argv);
  } catch (const carom::InputError& error) {
    tell(error.what());
    return bad_input;
  } catch (const std::bad_alloc&) {
    tell("out of memory.");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return failure;
}
