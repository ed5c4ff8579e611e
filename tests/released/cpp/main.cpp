// Uses every public name of release 0.1.0. It writes into the working folder, and prints the version.
#include <carom/version.hpp>

#include "check.hpp"

int main() {
  check_layouts();
  check_engine();
  check_running();
  check_files();
  std::cout << carom::version << '\n';
  return failures == 0 ? 0 : 1;
}
