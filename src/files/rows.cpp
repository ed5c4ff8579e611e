#include "files/rows.hpp"

#include "carom/archive.hpp"
#include "dynamics/distributed.hpp"
#include "dynamics/observe.hpp"

namespace carom {
namespace {

// What a rank needs besides its disks.
struct Request {
  std::uint32_t format = 0;
  std::uint32_t chunk = 0;
  FrameHead head;

  void transfer(Archive& archive) {
    std::vector<std::string> kinds(head.kinds.size());
    for (const auto& [kind, number] : head.kinds) kinds[number] = kind;
    archive(format, chunk, head.time, head.index, head.in_series, head.disks, head.has_colors, head.reach,
            kinds);
    for (std::uint32_t number = 0; number < kinds.size(); ++number) head.kinds[kinds[number]] = number;
  }
};

void encode_block(std::string_view bytes, State& block, std::uint32_t /*first*/, std::string& out) {
  Request request;
  Archive archive(bytes);
  archive(request);
  request.head.surroundings.box = observe_surroundings(block).box;
  row_encoder(FrameFormat(request.format), request.head, request.chunk)(
      {disks_of(block), 0, block.size(), false}, out);
}

const std::string_view rows_task = register_task("frame rows", encode_block);

}  // namespace

RowEncoder row_encoder(FrameFormat format, const FrameHead& head, std::uint32_t chunk) {
  if (format == FrameFormat::gsd) return gsd_chunks(head)[chunk].append_rows;
  return [format, &head](const DiskRange& range, std::string& out) {
    format == FrameFormat::xyz ? append_xyz_rows(head, range, out)
                               : append_csv_rows(head, range, separator_of(format), out);
  };
}

Appender rows_from_the_ranks(const State& spread, FrameFormat format, const FrameHead& head,
                             std::uint32_t chunk) {
  Request request{std::uint32_t(format), chunk, head};
  Archive archive;
  archive(request);
  return [&spread, bytes = archive.written()](const std::string& path, std::uint64_t offset) {
    return spread.distributed->write(spread, rows_task, bytes, 1, path, offset);
  };
}

}  // namespace carom
