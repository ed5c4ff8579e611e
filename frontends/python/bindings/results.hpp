// The library's results as Python's objects.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <initializer_list>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "carom/means.hpp"
#include "carom/recording.hpp"
#include "carom/table.hpp"

namespace carom::python {

namespace nb = nanobind;

// A read-only array that takes over the items, each of which is made of Scalars.
template <class Scalar, class Item>
nb::object to_array(std::vector<Item> items, std::initializer_list<std::size_t> shape) {
  items.reserve(1);  // NumPy would allocate, and allow writes, in place of a null pointer
  auto owned = std::make_unique<std::vector<Item>>(std::move(items));
  const void* data = owned->data();
  const nb::capsule owner(owned.get(),
                          [](void* vector) noexcept { delete static_cast<std::vector<Item>*>(vector); });
  static_cast<void>(owned.release());
  return nb::cast(nb::ndarray<nb::numpy, const Scalar>(static_cast<const Scalar*>(data), shape, owner));
}

// For a view with a structured type.
template <class Item>
nb::object to_byte_array(std::vector<Item> items) {
  const std::size_t size = items.size() * sizeof(Item);
  return to_array<std::uint8_t>(std::move(items), {size});
}

// Bytes that are not UTF-8, as in a message that quotes a file, are replaced.
nb::str to_str(std::string_view text);

// With the frames of all scenes along one axis.
nb::dict to_dict(Recording recording, const RecordingPlan& plan, std::size_t scenes);
// By column: an array of numbers, or a list if any entry is text.
nb::dict to_dict(const Table& table);
nb::dict to_dict(const std::vector<Table>& tables);  // by their names
// By name: value, error, status, and the three as text.
nb::dict to_dict(const Measurements& measurements);

}  // namespace carom::python
