// The part of a frame that has a row per disk, from this process or from the ranks of an MPI job.
#pragma once

#include "carom/output_file.hpp"
#include "files/frame.hpp"

namespace carom {

enum class FrameFormat : std::uint8_t { csv, tsv, xyz, gsd };

inline char separator_of(FrameFormat format) { return format == FrameFormat::tsv ? '\t' : ','; }

using RowEncoder = std::function<void(const DiskRange&, std::string& out)>;

// It refers to the head. For GSD, `chunk` is a place in gsd_chunks().
RowEncoder row_encoder(FrameFormat format, const FrameHead& head, std::uint32_t chunk);

// Every row but the first.
Appender rows_from_the_ranks(const State& spread, FrameFormat format, const FrameHead& head,
                             std::uint32_t chunk);

}  // namespace carom
