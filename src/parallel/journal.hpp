// The events of a window, from each tile, and their one order.
#pragma once

#include <vector>

#include "dynamics/world/event.hpp"

namespace carom {

struct JournalEntry {
  Event event;  // with the indices of the whole scene
  // Each event is counted by the tile that owns its lower disk. Another tile keeps it only where it may
  // have caused the next event of the same instant.
  bool is_counted = false;
};

using Journal = std::vector<JournalEntry>;

inline void write(Journal& journal, const JournalEntry& entry) {
  while (!journal.empty() && !journal.back().is_counted && journal.back().event.time < entry.event.time)
    journal.pop_back();
  journal.push_back(entry);
}

// The counted events in the order of a serial run.
std::vector<Event> merge(const std::vector<Journal>& journals);

}  // namespace carom
