// The header and the index of a GSD file that is being written. A frame's data goes first and its entries
// last, so a reader never meets half a frame.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/files/growing_file.hpp"
#include "formats/gsd/gsd.hpp"

namespace carom {

class GsdIndex {
 public:
  GsdIndex(GrowingFile& file, std::string path) : file_(file), path_(std::move(path)) {}

  // Starts an empty file. For more frames than expected the index moves, which needs a file that can be read.
  void create(std::uint64_t expected_frames);
  // Forgets the frames that were written after this was saved.
  void restore();
  // Before the first frame: lists that many of gsd_names().
  void list_names(std::size_t count);
  void add(const std::vector<gsd::Entry>& entries);
  void transfer(Archive& archive);

 private:
  using BlockUser = std::function<void(std::uint64_t offset, std::string& block)>;

  [[nodiscard]] std::string header() const;
  void read_entries(std::uint64_t location, const BlockUser& use);
  void move_to_end();

  GrowingFile& file_;
  std::string path_;
  std::uint64_t location_ = 0;
  std::uint64_t capacity_ = 0;  // in entries
  std::uint64_t used_ = 0;
};

}  // namespace carom
