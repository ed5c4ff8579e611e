// The container of a checkpoint: a signature, a format number, and checksummed blocks (docs/checkpoints.md).
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <utility>

namespace carom::checkpoint {

// The first byte is not text, and a transfer in text mode would change the line end.
inline constexpr std::string_view signature =
    "\x89"
    "CAROM\r\n";
inline constexpr std::uint32_t format = 1;
inline constexpr std::size_t preamble_size = 12;

// A block is its kind (4 bytes) and the length of its contents (8), the contents, and a checksum (8).
inline constexpr std::size_t label_size = 12;
inline constexpr std::size_t block_overhead = label_size + 8;

enum class Part : std::uint32_t { scene = 1, world = 2, measurements = 3, disks = 4 };

void write_preamble(std::ostream& out);
void write_block(std::ostream& out, Part part, std::string_view contents);

// Throws InputError, with no file name, for anything amiss.
class BlockReader {
 public:
  // Reads the preamble.
  explicit BlockReader(std::istream& in);

  // Reads the next block, which must be there.
  Part next();
  // Passes over it, unchecked.
  Part skip();
  [[nodiscard]] const std::string& contents() const { return contents_; }
  [[nodiscard]] std::uint64_t bytes_left() const { return left_; }

 private:
  void read(std::string& bytes, std::uint64_t count);
  std::pair<Part, std::uint64_t> read_label(std::string& label);

  std::istream& in_;
  std::uint64_t left_ = 0;
  std::string contents_;
};

[[noreturn]] void refuse_as_cut_short();

}  // namespace carom::checkpoint
