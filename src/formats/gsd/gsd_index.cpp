#include "formats/gsd/gsd_index.hpp"

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <system_error>

#include "base/system/system.hpp"
#include "carom/version.hpp"
#include "formats/gsd/gsd_writer.hpp"

namespace carom {
namespace {

constexpr std::uint64_t names_size = 16 * gsd::name_unit;
constexpr std::uint64_t entry_size = sizeof(gsd::Entry);

// Calls use(offset, zeros) for pieces that make up a stretch of the file.
template <class Use>
void in_blocks(std::uint64_t begin, std::uint64_t end, Use use) {
  for (std::string block; begin < end; begin += block.size()) {
    block.assign(std::min<std::uint64_t>(end - begin, 1 << 16), '\0');
    use(begin, block);
  }
}

void append_zeros(GrowingFile& file, std::uint64_t count) {
  in_blocks(0, count, [&](std::uint64_t /*offset*/, const std::string& zeros) { file.stream() << zeros; });
}

}  // namespace

std::string GsdIndex::header() const {
  gsd::Header header{
      gsd::magic,         location_,         capacity_, sizeof header, names_size / gsd::name_unit,
      gsd::version(1, 4), gsd::version(2, 0)};
  ("carom " + std::string(version)).copy(header.application.data(), header.application.size() - 1);
  std::string_view("hoomd").copy(header.schema.data(), header.schema.size() - 1);
  return {reinterpret_cast<const char*>(&header), sizeof header};
}

void GsdIndex::create(std::uint64_t expected_frames) {
  location_ = sizeof(gsd::Header) + names_size;
  capacity_ = expected_frames * gsd_names().size() + 1;
  file_.stream() << header();
  append_zeros(file_, names_size + capacity_ * entry_size);
}

void GsdIndex::list_names(std::size_t count) {
  std::string names;
  for (std::size_t i = 0; i < count; ++i) names.append(gsd_names()[i]).push_back('\0');
  file_.overwrite(sizeof(gsd::Header), names);
}

// Release 0.1 stored the scene as a chunk of text, for which gsd before 3.4 calls the whole file corrupt.
void GsdIndex::restore() {
  read_entries(location_, [&](std::uint64_t offset, std::string& block) {
    bool changed = false;
    for (std::size_t at = offsetof(gsd::Entry, type); at < block.size(); at += entry_size) {
      if (block[at] != char(gsd::Type::text)) continue;
      block[at] = char(gsd::Type::u8);
      changed = true;
    }
    if (changed) file_.overwrite(offset, block);
  });
  in_blocks(location_ + used_ * entry_size, location_ + capacity_ * entry_size,
            [&](std::uint64_t offset, const std::string& zeros) { file_.overwrite(offset, zeros); });
  file_.overwrite(0, header());
}

void GsdIndex::add(const std::vector<gsd::Entry>& entries) {
  if (used_ + entries.size() >= capacity_) move_to_end();
  file_.overwrite(location_ + used_ * entry_size,
                  {reinterpret_cast<const char*>(entries.data()), entries.size() * entry_size});
  used_ += entries.size();
}

// From the file, so that memory does not grow with the number of frames.
void GsdIndex::read_entries(std::uint64_t location, const BlockUser& use) {
  file_.stream().flush();
  std::ifstream in(os::path_of(path_), std::ios::binary);
  in_blocks(location, location + used_ * entry_size, [&](std::uint64_t offset, std::string& block) {
    if (!in.seekg(std::streamoff(offset)).read(block.data(), std::streamsize(block.size()))) {
      throw std::system_error(std::make_error_code(std::errc::io_error), "cannot read back " + path_);
    }
    use(offset, block);
  });
}

void GsdIndex::move_to_end() {
  read_entries(std::exchange(location_, file_.size()),
               [&](std::uint64_t /*offset*/, std::string& block) { file_.stream() << block; });
  capacity_ *= 2;
  append_zeros(file_, (capacity_ - used_) * entry_size);
  file_.overwrite(0, header());
}

void GsdIndex::transfer(Archive& archive) {
  archive(location_, capacity_, used_);
  archive.require(
      used_ <= capacity_ && location_ <= file_.size() && capacity_ <= (file_.size() - location_) / entry_size,
      "a GSD file's index");
}

}  // namespace carom
