#include "orders.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <new>

#include "carom/simulation.hpp"
#include "wire.hpp"

namespace carom::mpi {
namespace {

std::intptr_t landmark() { return reinterpret_cast<std::intptr_t>(&obey); }

}  // namespace

std::intptr_t place_of_code(void (*code)()) { return reinterpret_cast<std::intptr_t>(code) - landmark(); }

void (*code_at(std::intptr_t place))() {
  return reinterpret_cast<void (*)()>(landmark() + place);  // NOLINT(performance-no-int-to-ptr)
}

void announce(void (*order)(Message&), const Message& arguments) {
  std::string bytes = Message().put(name_of(order)).bytes() + arguments.bytes();
  broadcast(bytes);
}

void abort_for_exception() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    abort("out of memory.");
  } catch (const std::exception& error) {
    abort(error.what());
  }
}

void obey() {
  try {
    for (std::string bytes; broadcast(bytes), !bytes.empty();) {
      Message message(bytes);
      function_named<void (*)(Message&)>(message.next<std::intptr_t>())(message);
    }
  } catch (...) {
    abort_for_exception();
  }
}

void dismiss_ranks() {
  std::string nothing;
  broadcast(nothing);
}

// Two builds that differ have these far-flung functions at different places.
void require_one_program() {
  const auto all = gather(std::array{name_of(&instruction_sets), name_of(&second_name), name_of(&connect)});
  if (std::count(all.begin(), all.end(), all[0]) != std::ssize(all))
    abort("the ranks run different builds of carom-mpi.");
}

}  // namespace carom::mpi
