#pragma once

#include <iosfwd>

#include "carom/run.hpp"

namespace carom {

// Writes a row per collision, with the shortest numbers that read back to the same bits.
class EventsCsv : public Observer {
 public:
  // A file that release 0.1.0 began lacks the columns for P and the masses.
  // Without those of the rules, `event` and `reaction`, only contacts get a row.
  enum class Columns : std::uint8_t { all, first_release, with_rules, with_spin };
  static Columns columns_for(const Scene& scene);
  static Columns columns_for(const Simulation& simulation);  // with the changes made by hand

  // The last column is `group`, but for a file that release 0.1 began.
  explicit EventsCsv(std::ostream& out, bool with_header = true, Columns columns = Columns::all,
                     bool with_groups = true);

  [[nodiscard]] bool wants_collisions() const override { return true; }
  void after_slice(const Simulation& /*simulation*/, std::span<const Collision> events) override {
    write(events);
  }

  void write(std::span<const Collision> collisions);

 private:
  std::ostream& out_;
  Columns columns_;
  bool with_groups_;
};

}  // namespace carom
