// The snapshots of Frank Smallenburg's event-driven codes. Each frame is the number of particles, the sides
// of a periodic box, and a line per particle.

#include "formats/frames/counted_frames.hpp"

namespace carom {
namespace {

class SphReader : public CountedFrames {
 public:
  using CountedFrames::CountedFrames;

  FileFrame read(std::size_t index, bool with_notes) override {
    Lines lines = starts_[index].header;
    std::vector<std::string_view> words;
    lines.split(words);
    if (words.size() != 2 && words.size() != 3) {
      lines.refuse({"sph_bad_box", "the line after the count must have the box's three sides, and no more."});
    }
    FileFrame frame;
    frame.has_velocities = false;
    Box& box = frame.scene.box.emplace();
    box.bounds =
        Bounds{{}, {lines.number_in(words[0], "the width"), lines.number_in(words[1], "the height")}};
    box.periodic = {true, true};
    if (with_notes) note_periodic(input_, lines.number());

    Flatness flatness;
    while (frame.lines.size() < starts_[index].count && lines.next_filled()) {
      lines.split(words);
      if (words.size() != 5) {
        lines.refuse(
            {"sph_line_width", "the line has {} values, but needs 5: type x y z radius.", words.size()});
      }
      Disk& disk = frame.scene.disks.emplace_back();
      disk.appearance.kind = kind_of(input_, lines.number(), words[0]);
      disk.position = {lines.number_in(words[1], "x"), lines.number_in(words[2], "y")};
      disk.radius = lines.number_in(words[4], "the radius");
      flatness.add(lines.number(), lines.number_in(words[3], "z"), 0);
      frame.lines.push_back(lines.number());
    }
    flatness.check(input_, frame);
    return frame;
  }
};

}  // namespace

std::unique_ptr<FrameReader> sph_reader(const Input& input) { return std::make_unique<SphReader>(input); }

}  // namespace carom
