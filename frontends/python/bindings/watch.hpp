// Long work without the GIL, which still answers Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <exception>
#include <string>
#include <utility>

#include "base/interruption.hpp"
#include "carom/run.hpp"

namespace carom::python {

namespace nb = nanobind;

// Logs a sentence for the user. The caller need not hold the GIL.
void tell(const std::string& note);

class Watch {
 public:
  // `on_progress` is None, or takes the fields of a Progress.
  explicit Watch(nb::object on_progress = nb::none()) : on_progress_(std::move(on_progress)) {}

  // Now and then runs Python's signal handlers and reports progress. False once either has raised.
  bool go_on(const Progress& progress);
  // The same, for work that knows only its share done.
  bool go_on(double share);
  [[nodiscard]] ProgressCallback callback() {
    return [this](const Progress& progress) { return go_on(progress); };
  }

  // Returns what the work had come to when it ended, or was stopped in good order.
  template <class Work>
  auto until_stopped(Work work) {
    const Released released(thread_);
    const Interruption set_up([this] {
      if (!go_on(0.0)) raise_if_stopped();
    });
    return work();
  }
  void raise_if_stopped() const {
    if (raised_) std::rethrow_exception(raised_);
  }
  // For work of which a part is of no use.
  template <class Work>
  auto without_gil(Work work) {
    auto result = until_stopped(work);
    raise_if_stopped();
    return result;
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Released {
    explicit Released(PyThreadState* thread) : thread_(thread) { PyEval_SaveThread(); }
    Released(const Released&) = delete;
    Released& operator=(const Released&) = delete;
    ~Released() { take_gil(thread_); }
    PyThreadState* thread_;
  };

  static void take_gil(PyThreadState* thread);

  PyThreadState* thread_ = PyThreadState_Get();
  nb::object on_progress_;
  std::exception_ptr raised_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point looked_ = began_;
};

}  // namespace carom::python
