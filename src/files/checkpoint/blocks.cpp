#include "files/checkpoint/blocks.hpp"

#include <fmt/core.h>

#include <istream>
#include <ostream>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "carom/archive.hpp"
#include "carom/version.hpp"

namespace carom::checkpoint {
namespace {

template <class... Numbers>
std::string bytes_of(Numbers... numbers) {
  Archive archive;
  archive(numbers...);
  return archive.written();
}

std::string checksum(std::string_view label, std::string_view contents) {
  return bytes_of(
      std::uint64_t{XXH64(contents.data(), contents.size(), XXH64(label.data(), label.size(), 0))});
}

}  // namespace

void write_preamble(std::ostream& out) { out << signature << bytes_of(format); }

void write_block(std::ostream& out, Part part, std::string_view contents) {
  const std::string label = bytes_of(std::uint32_t(part), std::uint64_t{contents.size()});
  out << label << contents << checksum(label, contents);
}

void refuse_as_cut_short() {
  throw InputError("the checkpoint is cut short or damaged. Copy it again, or use an earlier one.");
}

BlockReader::BlockReader(std::istream& in) : in_(in) {
  const std::streamoff start = in.tellg();
  const std::streamoff end = in.seekg(0, std::ios::end).tellg();
  if (!in.seekg(start) || end < start) throw InputError("a checkpoint must be a file, not a pipe.");
  left_ = end - start;
  read(contents_, std::min<std::uint64_t>(left_, signature.size()));
  if (!signature.starts_with(contents_))
    throw InputError("this is not a checkpoint, or its start is damaged.");

  read(contents_, sizeof format);
  std::uint32_t found = 0;
  Archive archive(contents_);
  archive(found);
  archive.require(found > 0, "its format number");
  if (found > format) {
    throw InputError(
        fmt::format("the checkpoint has format {}, but carom {} reads format {}. Use a newer carom.", found,
                    version, format));
  }
}

// No length is believed unless the file has that many bytes.
void BlockReader::read(std::string& bytes, std::uint64_t count) {
  if (count > left_) refuse_as_cut_short();
  bytes.resize(count);
  if (!in_.read(bytes.data(), std::streamsize(count))) throw InputError("the checkpoint cannot be read.");
  left_ -= count;
}

// The block's kind and the length of its contents.
std::pair<Part, std::uint64_t> BlockReader::read_label(std::string& label) {
  read(label, label_size);
  std::uint32_t part = 0;
  std::uint64_t size = 0;
  Archive archive(label);
  archive(part, size);
  return {Part(part), size};
}

Part BlockReader::next() {
  std::string label;
  const auto [part, size] = read_label(label);
  read(contents_, size);
  std::string stored;
  read(stored, block_overhead - label_size);
  Archive("").require(stored == checksum(label, contents_), "a block whose checksum fails");
  return part;
}

Part BlockReader::skip() {
  const auto [part, size] = read_label(contents_);
  if (size > left_ || !in_.seekg(std::streamoff(size), std::ios::cur)) refuse_as_cut_short();
  left_ -= size;
  read(contents_, block_overhead - label_size);
  return part;
}

}  // namespace carom::checkpoint
