// Turns fields into bytes that read the same on every machine, and back.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "carom/error.hpp"
#include "carom/results.hpp"
#include "carom/table.hpp"

namespace carom {

// One function serves both directions, so the two cannot disagree:
//
//   void transfer(Archive& archive) { archive(frames_, last_time_, file_); }
//
// A field is a double, a bool, an integer of fixed width, a string, a Vec2, an Entry, Totals, anything with
// such a function, or an array, vector or optional of these. Reading throws InputError when the bytes run
// out.
class Archive {
 public:
  static constexpr std::uint64_t totals_mark = ~std::uint64_t{0};  // stands before stored Totals

  // For writing.
  Archive() = default;
  // For reading bytes that outlive it.
  explicit Archive(std::string_view bytes) : reading_(true), unread_(bytes) {}

  [[nodiscard]] bool reading() const { return reading_; }
  [[nodiscard]] const std::string& written() const { return written_; }
  [[nodiscard]] bool exhausted() const { return unread_.empty(); }

  template <class... Fields>
  void operator()(Fields&... fields) {
    (transfer(fields), ...);
  }

  // For a setting that must not change on the way. Throws InputError(complaint) if another was written.
  template <class Field>
  void expect(const Field& setting, const std::string& complaint) {
    Field stored = setting;
    transfer(stored);
    if (stored != setting) throw InputError(complaint);
  }

  // For what must hold of the fields that were read.
  void require(bool sound, std::string_view subject) const;

 private:
  std::uint64_t transfer_bits(std::uint64_t bits, std::size_t bytes);
  std::size_t transfer_count(std::size_t count);
  void transfer(bool& truth);
  void transfer(double& number);
  void transfer(std::string& text);
  void transfer(Vec2& vector) { (*this)(vector.x, vector.y); }
  void transfer(Entry& entry) { (*this)(entry.number, entry.text); }
  void transfer(Totals& totals);

  template <class Field>
  void transfer(Field& field) {
    if constexpr (std::is_integral_v<Field>) {
      field = static_cast<Field>(transfer_bits(static_cast<std::uint64_t>(field), sizeof field));
    } else {
      field.transfer(*this);
    }
  }

  template <class Item, std::size_t size>
  void transfer(std::array<Item, size>& items) {
    for (Item& item : items) transfer(item);
  }

  template <class Item>
  void transfer(std::vector<Item>& items) {
    const std::size_t count = transfer_count(items.size());
    if (reading_) items.clear();
    for (std::size_t index = 0; index < count; ++index) {
      transfer(reading_ ? items.emplace_back() : items[index]);
    }
  }

  template <class Item>
  void transfer(std::optional<Item>& item) {
    bool present = item.has_value();
    transfer(present);
    if (reading_) item = present ? std::optional<Item>(Item{}) : std::nullopt;
    if (item) transfer(*item);
  }

  bool reading_ = false;
  std::string_view unread_;
  std::string written_;
};

// The bytes that an archive writes for these fields.
template <class... Fields>
std::string stored_form(Fields&&... fields) {
  Archive archive;
  archive(fields...);
  return archive.written();
}

}  // namespace carom
