// Rank 0 runs the ordinary program, and the others do as it says. A message is an order's name and its
// arguments.
#pragma once

#include <string>
#include <utility>

#include "message.hpp"

namespace carom::mpi {

void register_order(const std::string& name, void (*work)(Message&));
void announce(const std::string& name, const Message& arguments);
// Ends the job for the exception being handled: the other ranks would wait for this one without end.
[[noreturn]] void abort_for_exception();

// Defined outside any function, so that every rank knows it from the start. Its work captures nothing.
template <class Work>
class Order {
 public:
  Order(std::string name, Work /*work*/) : name_(std::move(name)) {
    register_order(name_, [](Message& arguments) { Work()(arguments); });
  }

  // For rank 0: every rank does the work, and this one's result is returned.
  auto operator()(Message arguments) const {
    try {
      announce(name_, arguments);
      return Work()(arguments);
    } catch (...) {
      abort_for_exception();
    }
  }

 private:
  std::string name_;
};

// For the other ranks: carries out orders until rank 0 dismisses them.
void obey();
void dismiss_ranks();

// For all ranks, first of all.
void require_one_program();

}  // namespace carom::mpi
