// The file of a run's events, which a resumed run continues.
#pragma once

#include <fmt/ranges.h>

#include "base/archive.hpp"
#include "base/files/growing_file.hpp"
#include "carom/events_csv.hpp"
#include "carom/parts/event_choice.hpp"
#include "simulation/saved_observer.hpp"

namespace carom {

class EventsFile : public SavedObserver {
 public:
  EventsFile(const std::string& path, GrowingFile::Appear appear, const EventChoice& choice,
             const Simulation& simulation)
      : file_(path, appear), choice_(choice), filter_(choice, simulation) {}

  [[nodiscard]] bool wants_collisions() const override { return true; }
  [[nodiscard]] std::string saved_name() const override { return "events " + file_.name(); }
  void transfer(Archive& archive) override {
    const std::string choice = fmt::format("{};{};{}", fmt::join(choice_.disks, ","),
                                           fmt::join(choice_.kinds, ","), fmt::join(choice_.surfaces, ","));
    std::string saved = choice;
    archive(file_, has_all_columns_, saved, has_groups_);
    if (!archive.reading() || !archive.exhausted()) {  // release 0.1 stored no more
      auto columns = std::uint32_t(columns_.value_or(EventsCsv::Columns::all));
      archive(columns);
      archive.require(columns <= std::uint32_t(EventsCsv::Columns::with_spin), "the file of events");
      columns_ = EventsCsv::Columns(columns);
    }
    if (saved != choice)
      refuse({"other_events_chosen",
              "cannot continue {} with another choice of events. Repeat it, or choose another name.",
              file_.name()});
  }

  void start(const Simulation& simulation, const Baseline& /*baseline*/) override {
    if (!columns_)
      columns_ = has_all_columns_ ? EventsCsv::columns_for(simulation) : EventsCsv::Columns::first_release;
    rows_.emplace(file_.stream(), file_.open(), *columns_, has_groups_);
  }
  void after_slice(const Simulation& /*simulation*/, std::span<const Collision> collisions) override {
    rows_->write(filter_.kept(collisions));
  }
  void finish(const Simulation& /*simulation*/) override { file_.close(); }

 private:
  GrowingFile file_;
  EventChoice choice_;
  EventFilter filter_;
  // A file goes on with the columns that it was begun with, which in release 0.1 were fewer.
  bool has_all_columns_ = true;
  bool has_groups_ = true;
  std::optional<EventsCsv::Columns> columns_;
  std::optional<EventsCsv> rows_;
};

}  // namespace carom
