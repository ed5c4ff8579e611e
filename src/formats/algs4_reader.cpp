// The files of Sedgewick and Wayne's "Algorithms", section 6.1: the number of disks, then a line for each,
// in a unit square with walls.
#include "formats/frames/lines.hpp"

namespace carom {
namespace {

constexpr std::array<std::string_view, 9> algs4_fields{"x",    "y",   "vx",    "vy",  "radius",
                                                       "mass", "red", "green", "blue"};

class Algs4Reader : public FrameReader {
 public:
  using FrameReader::FrameReader;

  FileFrame read(std::size_t /*index*/, bool /*with_notes*/) override {
    Lines lines(input_);
    const auto count = next_row(lines) && words_.size() == 1 ? to_count(words_[0]) : std::nullopt;
    if (!count)
      lines.refuse(
          {"algs4_no_count", "an algs4 file starts with the number of disks, on a line of its own."});
    check_count(input_, lines.number(), *count);

    FileFrame frame;
    frame.scene.box.emplace().bounds = Bounds{{0, 0}, {1, 1}};
    for (std::size_t index = 0; index < *count; ++index) {
      if (!next_row(lines)) {
        lines.refuse(
            {"algs4_cut_short", "the file ends after {} disks, but its first line says {}.", index, *count});
      }
      frame.scene.disks.push_back(read_row(lines));
      frame.lines.push_back(lines.number());
    }
    if (next_row(lines)) {
      input_.note(lines.number(),
                  {"algs4_extra_lines",
                   "the first line says {} disks, so this line and the rest are ignored.", *count});
    }
    return frame;
  }

 private:
  bool next_row(Lines& lines) {
    while (lines.next()) {
      lines.split(words_);
      if (!words_.empty() && !words_[0].starts_with('#')) return true;
    }
    return false;
  }

  [[nodiscard]] Disk read_row(const Lines& lines) const {
    if (words_.size() != algs4_fields.size()) {
      lines.refuse({"algs4_line_width",
                    "the line has {} values, but needs 9: x y vx vy radius mass red green blue.",
                    words_.size()});
    }
    std::array<double, algs4_fields.size()> row{};
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = lines.number_in(words_[i], algs4_fields[i]);
    return {{row[0], row[1]}, {row[2], row[3]}, row[4], row[5], {{}, color_of(row[6], row[7], row[8])}};
  }

  std::vector<std::string_view> words_;
};

}  // namespace

std::unique_ptr<FrameReader> algs4_reader(const Input& input) { return std::make_unique<Algs4Reader>(input); }

}  // namespace carom
