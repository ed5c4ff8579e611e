// Python's keyword arguments as the library's structs.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "carom/experiment.hpp"
#include "carom/load.hpp"
#include "carom/recording.hpp"

namespace carom::python {

namespace nb = nanobind;

// A dict of keyword arguments, which a bound function takes as a parameter. A value that is missing or None
// is absent. One of the wrong kind raises an error that names its keyword.
class Keywords : public nb::dict {
 public:
  using nb::dict::dict;

  [[nodiscard]] nb::object given(const char* name) const;
  [[nodiscard]] bool flag(const char* name) const;
  [[nodiscard]] std::optional<double> number(const char* name) const;
  // May be a float such as 1e9.
  [[nodiscard]] std::optional<std::uint64_t> count(const char* name, std::uint64_t least = 0,
                                                   std::uint64_t most = unlimited) const;
  [[nodiscard]] std::optional<std::vector<std::uint64_t>> counts(const char* name,
                                                                 std::uint64_t most = unlimited) const;
  [[nodiscard]] std::optional<std::string> text(const char* name) const;
  [[nodiscard]] std::vector<std::string> texts(const char* name) const;
  [[nodiscard]] std::optional<std::string> path(const char* name) const;
  [[nodiscard]] std::string required_path(const char* name) const;

  [[nodiscard]] Options options() const;
  [[nodiscard]] std::vector<Override> overrides() const;
  // What is assumed or skipped is logged.
  [[nodiscard]] ReadOptions reading() const;
  [[nodiscard]] RunPlan plan() const;
  [[nodiscard]] Sampling sampling() const;
  [[nodiscard]] EventChoice chosen_events() const;
  [[nodiscard]] Outputs outputs() const;
  [[nodiscard]] Look look() const;
  [[nodiscard]] std::uint32_t side(const char* name) const;
  [[nodiscard]] RecordingPlan recording() const;

 private:
  template <class Value>
  std::optional<Value> typed(const char* name, const char* wanted) const;
  [[nodiscard]] std::optional<Bounds> bounds(const char* name) const;
  [[nodiscard]] bool is_second_choice(const char* name, const std::string& first,
                                      const std::string& second) const;
};

}  // namespace carom::python
