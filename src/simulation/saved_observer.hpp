#pragma once

#include <string>

#include "base/archive.hpp"
#include "carom/run.hpp"

namespace carom {

// An observer that is kept in an Experiment and its checkpoints. transfer() saves it between slices and
// before finish(), and restores the observer of the same name in a later run before start(). See GrowingFile.
class SavedObserver : public Observer {
 public:
  [[nodiscard]] virtual std::string saved_name() const = 0;
  virtual void transfer(Archive& archive) = 0;
};

}  // namespace carom
