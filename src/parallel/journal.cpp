#include "parallel/journal.hpp"

#include <algorithm>
#include <span>

namespace carom {

// Sorting would be wrong: a contact can bring about another at the same instant that ranks before it. So this
// is a merge. It takes the earliest event at the head of any journal, and removes it from every journal that
// it heads. That holds an event back until its cause has been taken, also when another tile counts the cause.
std::vector<Event> merge(const std::vector<Journal>& journals) {
  using Rest = std::span<const JournalEntry>;
  const auto is_later = [](const Rest& a, const Rest& b) { return b.front().event < a.front().event; };
  std::vector<Rest> waiting;
  std::vector<Rest> taken(journals.begin(), journals.end());
  std::vector<Event> events;
  for (;;) {
    for (const Rest& rest : taken) {
      if (rest.empty()) continue;
      waiting.push_back(rest);
      std::push_heap(waiting.begin(), waiting.end(), is_later);
    }
    if (waiting.empty()) return events;
    taken.clear();
    const Event first = waiting.front().front().event;
    while (!waiting.empty() && !(first < waiting.front().front().event)) {
      std::pop_heap(waiting.begin(), waiting.end(), is_later);
      if (waiting.back().front().is_counted) events.push_back(first);
      taken.push_back(waiting.back().subspan(1));
      waiting.pop_back();
    }
  }
}

}  // namespace carom
