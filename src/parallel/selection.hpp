// A set of numbers below a limit that also gives each member's rank in it: a bit vector with running counts,
// which takes two bits a number.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace carom {

class Selection {
 public:
  explicit Selection(std::uint32_t limit) : words_(limit / width + 1) {}

  // Numbers are added in rising order. Returns the place of this one.
  std::uint32_t add(std::uint32_t number) {
    Word& word = words_[number / width];
    if (word.bits == 0) word.first_place = count_;
    word.bits |= bit(number);
    return count_++;
  }

  [[nodiscard]] bool has(std::uint32_t number) const {
    return (words_[number / width].bits & bit(number)) != 0;
  }
  [[nodiscard]] std::uint32_t place_of(std::uint32_t number) const {
    const Word& word = words_[number / width];
    return word.first_place + std::popcount(word.bits & (bit(number) - 1));
  }

 private:
  static constexpr std::uint32_t width = 32;
  static std::uint32_t bit(std::uint32_t number) { return 1U << number % width; }

  struct Word {
    std::uint32_t bits = 0;
    std::uint32_t first_place = 0;
  };

  std::vector<Word> words_;
  std::uint32_t count_ = 0;
};

}  // namespace carom
