#include "formats/gsd/gsd_file.hpp"

#include <cstring>

#include "base/words.hpp"

namespace carom {
namespace {

constexpr std::size_t most_names = 65'535;

template <class Value>
Value stored_at(const char* bytes) {
  Value value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

std::string_view before_zero(std::string_view text) { return text.substr(0, text.find('\0')); }

}  // namespace

double GsdChunk::at(std::size_t row, std::size_t column) const {
  const char* place = bytes.data() + (row * columns + column) * gsd::size_of(type);
  switch (type) {
    case gsd::Type::f64:
      return stored_at<double>(place);
    case gsd::Type::f32:
      return stored_at<float>(place);
    case gsd::Type::u64:
      return double(stored_at<std::uint64_t>(place));
    case gsd::Type::i64:
      return double(stored_at<std::int64_t>(place));
    case gsd::Type::u32:
      return stored_at<std::uint32_t>(place);
    case gsd::Type::i32:
      return stored_at<std::int32_t>(place);
    case gsd::Type::u16:
      return stored_at<std::uint16_t>(place);
    case gsd::Type::i16:
      return stored_at<std::int16_t>(place);
    case gsd::Type::i8:
      return stored_at<std::int8_t>(place);
    default:
      return stored_at<std::uint8_t>(place);
  }
}

std::string_view GsdChunk::text(std::size_t row) const {
  return before_zero(bytes.substr(row * columns, columns));
}

GsdFile::GsdFile(const Input& input) : input_(input) {
  read_header();
  read_names();
  read_index();
}

bool GsdFile::holds(std::uint64_t location, std::uint64_t count, std::uint64_t size) const {
  return location <= input_.bytes.size() && count <= (input_.bytes.size() - location) / size;
}

gsd::Entry GsdFile::entry(std::size_t index) const {
  return stored_at<gsd::Entry>(input_.bytes.data() + header_.index_location + index * sizeof(gsd::Entry));
}

void GsdFile::read_header() {
  if (!input_.bytes.starts_with(gsd::magic_bytes)) input_.refuse({"not_gsd", "this is not a GSD file."});
  if (!holds(0, 1, sizeof header_))
    input_.refuse({"gsd_header_cut", "the file is cut short, within its header."});
  header_ = stored_at<gsd::Header>(input_.bytes.data());
  const std::string_view schema = before_zero({header_.schema.data(), header_.schema.size()});
  if (schema != "hoomd") {
    input_.refuse({"gsd_schema", "the file has the schema {}, but carom reads \"hoomd\".", excerpt(schema)});
  }
  for (const auto& [layer, version] :
       {std::pair{"file layer", header_.file_version}, std::pair{"schema", header_.schema_version}}) {
    if (version >= gsd::version(1, 0) && version < gsd::version(3, 0)) continue;
    input_.refuse({"gsd_version", "the GSD {} has version {}.{}, but carom reads versions 1 and 2.", layer,
                   version >> 16, version & 0xffff});
  }
  if (!holds(header_.index_location, header_.index_entries, sizeof(gsd::Entry)) ||
      !holds(header_.names_location, header_.names_units, gsd::name_unit)) {
    input_.refuse({"gsd_index_past_end", "the file is cut short or damaged: its index lies past its end."});
  }
}

// File layer 1 pads each name to 64 bytes; layer 2 ends it with one zero byte.
void GsdFile::read_names() {
  std::string_view rest = input_.bytes.substr(header_.names_location, header_.names_units * gsd::name_unit);
  const bool padded = header_.file_version < gsd::version(2, 0);
  while (!rest.empty() && rest[0] != '\0' && names_.size() < most_names) {
    names_.push_back(before_zero(padded ? rest.substr(0, gsd::name_unit) : rest));
    rest.remove_prefix(
        std::min<std::size_t>(padded ? gsd::name_unit : names_.back().size() + 1, rest.size()));
  }
}

void GsdFile::read_index() {
  std::size_t end = 0;
  for (; end < header_.index_entries && entry(end).location != 0; ++end) {
    const gsd::Entry chunk = entry(end);
    if (gsd::size_of(chunk.type) == 0 || chunk.columns == 0 || chunk.name >= names_.size() ||
        chunk.frame + 1 < starts_.size() || chunk.frame >= header_.index_entries) {
      input_.refuse({"gsd_bad_entry", "the file is damaged: entry {} of its index makes no sense.", end});
    }
    starts_.resize(chunk.frame + 1, end);  // a frame that equals the first may have no chunk at all
    if (holds(chunk.location, chunk.rows, chunk.columns * gsd::size_of(chunk.type))) continue;
    if (chunk.frame == 0)
      input_.refuse({"gsd_chunk_past_end", "the file is cut short or damaged: a chunk lies past its end."});
    input_.note({"gsd_frame_cut", "the file is cut short in frame {}, which is left out.", chunk.frame});
    return;
  }
  starts_.push_back(end);
}

std::optional<GsdChunk> GsdFile::find(std::size_t frame, std::string_view name) const {
  for (std::size_t index = starts_[frame]; index < starts_[frame + 1]; ++index) {
    const gsd::Entry chunk = entry(index);
    if (names_[chunk.name] != name) continue;
    const std::size_t size = chunk.rows * chunk.columns * gsd::size_of(chunk.type);
    return GsdChunk{input_.bytes.substr(chunk.location, size), chunk.type, std::size_t(chunk.rows),
                    chunk.columns};
  }
  return std::nullopt;
}

}  // namespace carom
