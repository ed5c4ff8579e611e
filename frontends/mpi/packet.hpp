// Values as their bytes in memory, which will do since all ranks run one program on one kind of processor.
#pragma once

#include <cstring>
#include <string>
#include <type_traits>

namespace carom::mpi {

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

}  // namespace carom::mpi
