// Rank 0 runs the ordinary program, and the others do as it says. An order is a lambda that every rank calls.
#pragma once

#include <cstdint>
#include <string>
#include <type_traits>

#include "message.hpp"

namespace carom::mpi {

// Each rank may have loaded the program at another address, so code is named by its place in the program.
std::intptr_t place_of_code(void (*code)());
void (*code_at(std::intptr_t place))();

template <class Function>
std::intptr_t name_of(Function* function) {
  return place_of_code(reinterpret_cast<void (*)()>(function));
}

template <class Pointer>
Pointer function_named(std::intptr_t name) {
  return reinterpret_cast<Pointer>(code_at(name));
}

void announce(void (*order)(Message&), const Message& arguments);
// Ends the job for the exception being handled: the other ranks would wait for this one without end.
[[noreturn]] void abort_for_exception();

// For rank 0: every rank calls order(arguments), and this one's result is returned. An order captures
// nothing.
template <class Order>
auto everywhere(Message arguments, Order order) {
  static_assert(std::is_empty_v<Order>);
  try {
    announce([](Message& received) { Order()(received); }, arguments);
    return order(arguments);
  } catch (...) {
    abort_for_exception();
  }
}

// For the other ranks: carries out orders until rank 0 dismisses them.
void obey();
void dismiss_ranks();

// For all ranks, first of all.
void require_one_program();

}  // namespace carom::mpi
