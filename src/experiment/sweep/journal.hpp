// The folder in which a sweep keeps its progress. A run's files are named by a hash of all that decides its
// outcome, so a changed sweep reuses just the runs that it shares with the earlier one.
#pragma once

#include "carom/sweep.hpp"

namespace carom::sweeps {

// The folder that these outputs ask for or imply, if any.
std::optional<std::string> journal_folder(const SweepOutputs& outputs);

class JournalEntry {
 public:
  JournalEntry(const std::string& folder, Scene scene, const Sweep& sweep);

  [[nodiscard]] std::string checkpoint() const { return stem_ + ".carom"; }
  // The one to go on from, which may be an earlier release's.
  [[nodiscard]] std::optional<std::string> last_checkpoint() const;
  [[nodiscard]] bool was_begun_by_earlier_release() const { return has_earlier_; }
  // Empty unless the run has ended. Throws InputError if the file is damaged.
  [[nodiscard]] Row outcome(std::vector<Table>& tables) const;
  // Replaces the checkpoint.
  void record(Row outcome, std::vector<Table> tables) const;

 private:
  [[nodiscard]] std::string outcome_path() const { return stem_ + ".outcome"; }

  std::string stem_;
  std::string earlier_stem_;  // under which release 0.1 knew the run
  bool has_earlier_ = false;
  bool keeps_earlier_ = false;
};

// Removes the files that sweeps wrote there, and the folder if it holds no others.
void discard_journal(const std::string& folder);

}  // namespace carom::sweeps
