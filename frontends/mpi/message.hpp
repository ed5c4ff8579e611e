// Values as their bytes in memory: all ranks run one program on one kind of processor.
#pragma once

#include <cstring>
#include <string>
#include <type_traits>
#include <utility>

namespace carom::mpi {

// Values are taken in the order in which they were put.
class Message {
 public:
  explicit Message(std::string bytes = {}) : bytes_(std::move(bytes)) {}

  template <class... Values>
  Message& put(const Values&... values) {
    (put_one(values), ...);
    return *this;
  }
  template <class... Values>
  void take(Values&... values) {
    (take_one(values), ...);
  }
  template <class Value>
  Value next() {
    Value value{};
    take_one(value);
    return value;
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  template <class Value>
  void put_one(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      put_one(value.size());
      for (const auto& element : value) put_one(element);
    }
  }

  template <class Value>
  void take_one(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      std::memcpy(static_cast<void*>(&value), bytes_.data() + taken_, sizeof value);
      taken_ += sizeof value;
    } else {
      value.resize(next<std::size_t>());
      for (auto& element : value) take_one(element);
    }
  }

  std::string bytes_;
  std::size_t taken_ = 0;
};

}  // namespace carom::mpi
