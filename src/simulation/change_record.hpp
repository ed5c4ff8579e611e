// A simulation's scene as it was given, and the changes that have been made by hand since.
#pragma once

#include <memory>

#include "dynamics/state/state.hpp"

namespace carom {

// Copies share their past, so neither copying one nor adding to it costs more as it grows.
class ChangeRecord {
 public:
  // What the rest of the library must know of those changes. It is kept even if they are not.
  struct Digest {
    Features features;  // that the scene has had after any of them
    std::size_t added_disks = 0;
    bool switched_rules = false;
  };

  explicit ChangeRecord(std::shared_ptr<const Scene> given) : given_(std::move(given)) {}

  [[nodiscard]] const Scene& given() const { return *given_; }
  [[nodiscard]] const Digest& digest() const { return digest_; }
  // Whether it holds every change by hand that this state has had.
  [[nodiscard]] bool is_whole(const GlobalState& globals) const { return size_ == globals.changes_by_hand; }

  // For a change that the state has just had. A record that would take over an eighth of the memory is given
  // up.
  void add(const GlobalState& globals, double time, const Change::Action& action);
  // For every change, whether it is added or not.
  void note_in_digest(const GlobalState& globals, const Change::Action& action);

  // The given scene, with the recorded changes among its own.
  [[nodiscard]] std::shared_ptr<const Scene> merged() const;
  // Renumbers the state's places in its list of changes, as if it had been run from merged().
  void renumber_for_merged(GlobalState& globals) const;

 private:
  struct Entry;

  std::shared_ptr<const Scene> given_;  // it may list a million disks
  std::shared_ptr<Entry> last_;
  std::uint64_t size_ = 0;
  std::uint64_t bytes_ = 0;
  bool is_given_up_ = false;
  Digest digest_;
};

}  // namespace carom
