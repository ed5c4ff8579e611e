#include "formats/frame_file.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "base/files/output_file.hpp"
#include "base/system/system.hpp"
#include "dynamics/state/distributed.hpp"
#include "dynamics/state/observe.hpp"
#include "formats/gsd/gsd_writer.hpp"

namespace carom {
namespace {

char separator_of(FrameFormat format) { return format == FrameFormat::tsv ? '\t' : ','; }

// The columns of a table, and the logs of a GSD file, are those that it was begun with. In the other formats
// each frame names its own.
bool has_fixed_columns(FrameFormat format) {
  return format <= FrameFormat::tsv || format == FrameFormat::gsd;
}

using RowEncoder = std::function<void(const DiskRange&, std::string& out)>;

// It refers to the head. For GSD, `chunk` is a place in gsd_chunks().
RowEncoder row_encoder(FrameFormat format, const FrameHead& head, std::uint32_t chunk) {
  if (format == FrameFormat::gsd) return gsd_chunks(head)[chunk].append_rows;
  return [format, &head](const DiskRange& range, std::string& out) {
    if (format == FrameFormat::xyz) return append_xyz_rows(head, range, out);
    if (format == FrameFormat::lammps) return append_lammps_rows(head, range, out);
    append_csv_rows(head, range, separator_of(format), out);
  };
}

// What a rank needs besides its disks.
struct Request {
  std::uint32_t format = 0;
  std::uint32_t chunk = 0;
  FrameHead head;

  void transfer(Archive& archive) {
    std::vector<std::string> kinds(head.kinds.size());
    for (const auto& [kind, number] : head.kinds) kinds[number] = kind;
    archive(format, chunk, head.time, head.index, head.in_series, head.disks, head.has_colors,
            head.has_light_disks, head.has_spins, head.reach, kinds);
    for (std::uint32_t number = 0; number < kinds.size(); ++number) head.kinds[kinds[number]] = number;
  }
};

void encode_rows(std::string_view bytes, State& block, std::uint32_t /*first*/, std::string& out) {
  Request request;
  Archive archive(bytes);
  archive(request);
  request.head.surroundings = observe_surroundings(block);
  row_encoder(FrameFormat(request.format), request.head, request.chunk)(
      {disks_of(block), 0, block.size(), false}, out);
}

const std::string_view rows_task = register_task("frame rows", encode_rows);

// Every row but the first, from the ranks of an MPI job.
Appender rows_from_the_ranks(const State& state, FrameFormat format, const FrameHead& head,
                             std::uint32_t chunk) {
  return [&state, bytes = stored_form(Request{std::uint32_t(format), chunk, head})](const std::string& path,
                                                                                    std::uint64_t offset) {
    return state.distributed->write(state, rows_task, bytes, 1, path, offset);
  };
}

// A table's header is its first line, and a GSD file lists its names in its first bytes.
bool begins_with_spins(const std::string& path) {
  const std::string start = os::read_bytes(path, 0, 2048);
  return start.find(gsd::exact_spin) != std::string::npos ||
         start.find("spin_x") < std::min(start.find('\n'), std::size_t{80});
}

}  // namespace

std::optional<FrameFormat> frame_format(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension == ".csv") return FrameFormat::csv;
  if (extension == ".tsv") return FrameFormat::tsv;
  if (extension == ".xyz" || extension == ".extxyz") return FrameFormat::xyz;
  if (extension == ".gsd") return FrameFormat::gsd;
  if (extension == ".lammpstrj" || extension == ".dump") return FrameFormat::lammps;
  return std::nullopt;
}

FrameFile::FrameFile(const std::string& path, FrameFormat format, std::optional<std::uint64_t> frames)
    : file_(path, frames ? GrowingFile::Appear::when_closed : GrowingFile::Appear::at_once),
      path_(path),
      format_(format),
      is_stream_(is_stream(path)),
      frames_(frames),
      index_(file_, path) {
  if (format == FrameFormat::gsd && is_stream_) {
    refuse({"gsd_needs_file", "cannot write {}: GSD needs a file, not a pipe or a device.", path});
  }
}

void FrameFile::open(bool may_spin) {
  const bool is_new = file_.open();
  if (!has_spins_)
    has_spins_ = is_new || is_stream_ || !has_fixed_columns(format_) ? may_spin : begins_with_spins(path_);
  if (format_ == FrameFormat::gsd && is_new) index_.create(frames_.value_or(16));
  if (format_ == FrameFormat::gsd && !is_new) index_.restore();
  if (is_new && format_ <= FrameFormat::tsv)
    file_.stream() << csv_header(frames_ != 1, may_spin, separator_of(format_));
  file_.stream().flush();
}

void FrameFile::write(FrameHead head, const DiskSource& source) {
  head.index = written_++;
  head.in_series = frames_ != 1;
  head.has_spins = *has_spins_;
  survey(source, head);
  if (has_fixed_columns(format_)) head.has_spins = *has_spins_;
  if (head.index == 0) has_colors_ = head.has_colors || head.has_spins;
  // The gsd package fails on a logged quantity that only some frames have.
  if (format_ == FrameFormat::gsd) head.has_colors = has_colors_;
  if (format_ == FrameFormat::gsd) return write_gsd(head, source);
  write_rows(head, source);
  file_.stream().flush();
}

void FrameFile::write_rows(const FrameHead& head, const DiskSource& source, std::uint32_t chunk) {
  constexpr std::size_t block = 2048;
  // The first row may carry the scene, so it is written here even when the ranks write the others.
  const bool is_shared = source.distributed != nullptr && !is_stream_ && source.size > 1;
  const std::size_t own = is_shared ? 1 : source.size;
  const RowEncoder encode = row_encoder(format_, head, chunk);
  std::string bytes;
  for (std::size_t begin = 0; begin == 0 || begin < own; begin += block) {
    bytes.clear();
    encode({source, begin, std::min(begin + block, own), begin == 0}, bytes);
    file_.stream() << bytes;
  }
  if (is_shared) file_.let_append(rows_from_the_ranks(*source.distributed, format_, head, chunk));
}

void FrameFile::write_gsd(const FrameHead& head, const DiskSource& source) {
  std::vector<gsd::Entry> entries;
  for (const GsdChunkPlan& chunk : gsd_chunks(head)) {
    entries.emplace_back(chunk.entry).location = file_.size();
    file_.stream() << chunk.bytes;
    if (chunk.append_rows) write_rows(head, source, entries.size() - 1);
  }
  if (head.index == 0) index_.list_names(entries.back().name + 1);
  index_.add(entries);
}

}  // namespace carom
