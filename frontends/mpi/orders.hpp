// Rank 0 runs the ordinary program, and the other ranks wait for its orders. An order is a remote procedure
// call: `Order<work>::give(arguments...)` has every rank call `work` with those arguments.
#pragma once

#include <cstring>
#include <string>
#include <tuple>
#include <type_traits>
#include <typeinfo>

#include "wire.hpp"

namespace carom::mpi {

// Values as their bytes in memory, which will do since all ranks run one program on one kind of processor.
// Values are taken in the order in which they were put. Each is trivially copyable, or a container of such.
struct Packet {
  std::string bytes;
  std::size_t taken = 0;

  template <class Value>
  Packet& put(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      put(value.size());
      for (const auto& element : value) put(element);
    }
    return *this;
  }

  template <class Value>
  Value take() {
    Value value{};
    if constexpr (std::is_trivially_copyable_v<Value>) {
      std::memcpy(static_cast<void*>(&value), bytes.data() + taken, sizeof value);
      taken += sizeof value;
    } else {
      value.resize(take<std::size_t>());
      for (auto& element : value) element = take<typename Value::value_type>();
    }
    return value;
  }
};

// Makes an order known under a name, and returns that name.
std::string register_order(const std::string& name, void (*carry_out)(Packet& arguments));
// Ends the job for the exception being handled: the other ranks would wait for this one without end.
[[noreturn]] void abort_for_exception();

template <auto work>
struct Order;

template <class Result, class... Arguments, Result (*work)(Arguments...)>
struct Order<work> {
  // For rank 0, which does the work too and gets its own result.
  static Result give(Arguments... arguments) {
    try {
      Packet packet;
      packet.put(name);
      (packet.put(arguments), ...);
      broadcast(packet.bytes);
      return work(arguments...);
    } catch (...) {
      abort_for_exception();
    }
  }

  static void carry_out(Packet& packet) {
    // Braces take the arguments from left to right.
    std::apply(work, std::tuple<std::decay_t<Arguments>...>{packet.take<std::decay_t<Arguments>>()...});
  }

  // Every rank registers every order as the program starts. The type's name holds that of the function.
  static inline const std::string name = register_order(typeid(Order).name(), carry_out);
};

// For the other ranks: carries out orders until rank 0 dismisses them.
void obey();
void dismiss_ranks();

// For all ranks, first of all.
void require_one_program();

}  // namespace carom::mpi
