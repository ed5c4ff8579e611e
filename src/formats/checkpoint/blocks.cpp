#include "formats/checkpoint/blocks.hpp"

#include <istream>
#include <ostream>

#include "base/archive.hpp"
#include "base/words.hpp"
#include "base/xxhash.hpp"
#include "carom/version.hpp"

namespace carom::checkpoint {
namespace {

std::string checksum(std::string_view label, std::string_view contents) {
  return stored_form(
      std::uint64_t{XXH64(contents.data(), contents.size(), XXH64(label.data(), label.size(), 0))});
}

}  // namespace

void write_preamble(std::ostream& out) { out << signature << stored_form(std::uint32_t{newest_format}); }

void write_block(std::ostream& out, Name name, std::string_view contents) {
  const std::string label = std::string(name) + stored_form(std::uint64_t{contents.size()});
  out << label << contents << checksum(label, contents);
}

void refuse_as_cut_short() {
  refuse({"checkpoint_cut_short",
          "the checkpoint is cut short or damaged. Copy it again, or use an earlier one."});
}

BlockReader::BlockReader(std::istream& in) : in_(in) {
  const std::streamoff start = in.tellg();
  const std::streamoff end = in.seekg(0, std::ios::end).tellg();
  if (!in.seekg(start) || end < start)
    refuse({"checkpoint_is_a_pipe", "a checkpoint must be a file, not a pipe."});
  left_ = end - start;
  read(contents_, std::min<std::uint64_t>(left_, signature.size()));
  if (!signature.starts_with(contents_))
    refuse({"not_a_checkpoint", "this is not a checkpoint, or its start is damaged."});

  read(contents_, sizeof format_);
  Archive archive(contents_);
  archive(format_);
  archive.require(format_ > 0, "its format number");
  if (format_ > newest_format) {
    refuse({"newer_checkpoint",
            "the checkpoint has format {}, but carom {} reads format {}. Use a newer carom.", format_,
            version, newest_format});
  }
}

// No length is believed unless the file has that many bytes.
void BlockReader::read(std::string& bytes, std::uint64_t count) {
  if (count > left_) refuse_as_cut_short();
  bytes.resize(count);
  if (!in_.read(bytes.data(), std::streamsize(count)))
    refuse({"checkpoint_unreadable", "the checkpoint cannot be read."});
  left_ -= count;
}

Name BlockReader::next(bool skips) {
  constexpr std::array known{scene_part, state_part, measurements_part, disks_part};
  std::string label;
  std::string stored;
  while (left_ > 0) {
    read(label, label_size);
    std::uint32_t number = 0;  // format 1 numbers the parts from 1
    std::uint64_t size = 0;
    Archive archive(label);
    archive(number, size);
    if (skips) {
      if (size > left_ || !in_.seekg(std::streamoff(size), std::ios::cur)) refuse_as_cut_short();
      left_ -= size;
    } else {
      read(contents_, size);
    }
    read(stored, block_overhead - label_size);
    archive.require(skips || stored == checksum(label, contents_), "a block whose checksum fails");
    for (std::uint32_t part = 0; part < known.size(); ++part) {
      if (format_ == 1 ? number == part + 1 : label.starts_with(known[part])) return known[part];
    }
    if (label[0] >= 'a' && label[0] <= 'z') continue;
    refuse({"unknown_checkpoint_part",
            "the checkpoint has a part {} that carom {} does not know. Use a newer carom.",
            excerpt(label.substr(0, 4)), version});
  }
  return {};
}

}  // namespace carom::checkpoint
