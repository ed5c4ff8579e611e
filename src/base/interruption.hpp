// Lets a program give up on a long set-up: a dense random gas can take minutes to grow.
#pragma once

#include <functional>
#include <utility>

namespace carom {

// While one exists, set-up on its thread calls `check` many times a second, and passes on what that throws.
class Interruption {
 public:
  explicit Interruption(std::function<void()> check)
      : check_(std::move(check)), outer_(std::exchange(current_, this)) {}
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption() { current_ = outer_; }

  static void allow() {
    if (current_ != nullptr) current_->check_();
  }

 private:
  static inline thread_local const Interruption* current_ = nullptr;
  std::function<void()> check_;
  const Interruption* outer_;
};

}  // namespace carom
