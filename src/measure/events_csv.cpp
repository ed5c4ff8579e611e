#include "carom/events_csv.hpp"

#include <fmt/compile.h>

#include <ostream>

namespace carom {

EventsCsv::EventsCsv(std::ostream& out, bool with_header, Columns columns) : out_(out), columns_(columns) {
  if (!with_header) return;
  out_ << "time,first,second,x1,y1,x2,y2,"
          "vx1_before,vy1_before,vx2_before,vy2_before,vx1_after,vy1_after,vx2_after,vy2_after"
       << (columns == Columns::first_release ? "" : ",px,py,m1,m2")
       << (columns == Columns::with_reactions ? ",reaction\n" : "\n");
}

void EventsCsv::after_slice(const Simulation& /*simulation*/, std::span<const Collision> collisions) {
  write(collisions);
}

void EventsCsv::write(std::span<const Collision> collisions) {
  fmt::memory_buffer rows;
  const fmt::appender end(rows);
  for (const Collision& collision : collisions) {
    const Party& first = collision.first;
    const Party& second = collision.second;
    fmt::format_to(end, FMT_COMPILE("{},{},{}"), collision.time, first.number, second_name(collision));
    for (const Vec2 vector : {first.position, second.position, first.velocity_before, second.velocity_before,
                              first.velocity_after, second.velocity_after}) {
      fmt::format_to(end, FMT_COMPILE(",{},{}"), vector.x, vector.y);
    }
    if (columns_ != Columns::first_release) {
      fmt::format_to(end, FMT_COMPILE(",{},{},{},{}"), collision.offset.x, collision.offset.y, first.mass,
                     second.mass);
    }
    if (columns_ == Columns::with_reactions) {
      rows.push_back(',');
      if (collision.reaction) fmt::format_to(end, FMT_COMPILE("{}"), collision.reaction->number);
    }
    rows.push_back('\n');
  }
  out_.write(rows.data(), std::streamsize(rows.size()));
}

}  // namespace carom
