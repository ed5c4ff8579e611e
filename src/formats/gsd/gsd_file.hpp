// The chunks of a GSD file, checked to lie within it.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/frames/reading.hpp"
#include "formats/gsd/gsd.hpp"

namespace carom {

struct GsdChunk {
  std::string_view bytes;
  gsd::Type type{};
  std::size_t rows = 0;
  std::size_t columns = 0;

  // Whatever type the numbers are stored in.
  [[nodiscard]] double at(std::size_t row, std::size_t column = 0) const;
  // A row of characters, up to its first zero byte.
  [[nodiscard]] std::string_view text(std::size_t row) const;
};

class GsdFile {
 public:
  explicit GsdFile(const Input& input);

  // Those that are whole.
  [[nodiscard]] std::size_t frames() const { return starts_.size() - 1; }
  [[nodiscard]] std::optional<GsdChunk> find(std::size_t frame, std::string_view name) const;

 private:
  void read_header();
  void read_names();
  void read_index();
  [[nodiscard]] gsd::Entry entry(std::size_t index) const;
  [[nodiscard]] bool holds(std::uint64_t location, std::uint64_t count, std::uint64_t size) const;

  const Input& input_;
  gsd::Header header_;
  std::vector<std::string_view> names_;
  std::vector<std::size_t> starts_;  // each frame's first entry, and the end of the last frame's
};

}  // namespace carom
