#include "base/archive.hpp"

#include <cstring>

namespace carom {

void Archive::require(bool sound, std::string_view subject) const {
  if (reading_ && !sound) {
    refuse({"damaged_checkpoint", "the checkpoint is damaged, in {}. Use an earlier copy.", subject});
  }
}

// The lowest byte comes first.
std::uint64_t Archive::transfer_bits(std::uint64_t bits, std::size_t bytes) {
  std::array<unsigned char, sizeof bits> digits{};
  if (!reading_) {
    for (std::size_t place = 0; place < digits.size(); ++place) digits[place] = (bits >> (8 * place)) & 0xffU;
    written_.append(reinterpret_cast<const char*>(digits.data()), bytes);
    return bits;
  }
  require(bytes <= unread_.size(), "the length of a part");
  std::memcpy(digits.data(), unread_.data(), bytes);
  unread_.remove_prefix(bytes);
  bits = 0;
  for (std::size_t place = 0; place < digits.size(); ++place) {
    bits |= std::uint64_t{digits[place]} << (8 * place);
  }
  return bits;
}

std::size_t Archive::transfer_count(std::size_t count) {
  const std::uint64_t stored = transfer_bits(count, sizeof(std::uint64_t));
  require(stored <= unread_.size(), "the length of a list");
  return static_cast<std::size_t>(stored);
}

void Archive::transfer(bool& truth) { truth = transfer_bits(reading_ || !truth ? 0 : 1, 1) != 0; }

void Archive::transfer(double& number) {
  std::uint64_t bits = 0;  // Emscripten's library has no std::bit_cast
  std::memcpy(&bits, &number, sizeof bits);
  transfer(bits);
  std::memcpy(&number, &bits, sizeof bits);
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
