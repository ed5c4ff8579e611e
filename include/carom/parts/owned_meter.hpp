#pragma once

#include <memory>

namespace carom {

class Meter;

// Holds the library's observer of the means, and copies it as a value.
class OwnedMeter {
 public:
  OwnedMeter();
  OwnedMeter(const OwnedMeter& other);
  OwnedMeter& operator=(const OwnedMeter& other);
  ~OwnedMeter();

  Meter& operator*() { return *meter_; }
  const Meter& operator*() const { return *meter_; }
  Meter* operator->() { return meter_.get(); }
  const Meter* operator->() const { return meter_.get(); }

 private:
  std::unique_ptr<Meter> meter_;
};

}  // namespace carom
