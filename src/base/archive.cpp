#include "base/archive.hpp"

namespace carom {

void Archive::require(bool sound, std::string_view subject) const {
  if (reading_ && !sound) {
    refuse({"damaged_checkpoint", "the checkpoint is damaged, in {}. Use an earlier copy.", subject});
  }
}

// The lowest byte comes first.
std::uint64_t Archive::transfer_bits(std::uint64_t bits, std::size_t bytes) {
  if (!reading_) {
    for (std::size_t place = 0; place < bytes; ++place) written_ += char(bits >> (8 * place));
    return bits;
  }
  require(bytes <= unread_.size(), "the length of a part");
  bits = 0;
  for (std::size_t place = 0; place < bytes; ++place)
    bits |= std::uint64_t{std::uint8_t(unread_[place])} << (8 * place);
  unread_.remove_prefix(bytes);
  return bits;
}

std::size_t Archive::transfer_count(std::size_t count) {
  const std::uint64_t stored = transfer_bits(count, sizeof(std::uint64_t));
  require(stored <= unread_.size(), "the length of a list");
  return static_cast<std::size_t>(stored);
}

void Archive::transfer(bool& truth) { truth = transfer_bits(reading_ || !truth ? 0 : 1, 1) != 0; }

// Emscripten's library has no std::bit_cast.
void Archive::transfer(double& number) {
  number =
      __builtin_bit_cast(double, transfer_bits(__builtin_bit_cast(std::uint64_t, number), sizeof number));
}

void Archive::transfer(std::string& text) {
  const std::size_t size = transfer_count(text.size());
  if (reading_) {
    text = unread_.substr(0, size);
    unread_.remove_prefix(size);
  } else {
    written_ += text;
  }
}

}  // namespace carom
