#include "watch.hpp"

#include <thread>

#include "results.hpp"

namespace carom::python {

void tell(const std::string& note) {
  const nb::gil_scoped_acquire held;
  nb::module_::import_("carom._errors").attr("tell")(to_str(note));
}

// When Python shuts down, it unwinds a daemon thread that asks for the GIL, which would abort the process
// from a destructor. Such a thread sleeps here until the process ends.
[[gnu::noinline]] void Watch::take_gil(PyThreadState* thread) {
  struct Parking {
    bool unwound = true;
    ~Parking() {
      while (unwound) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } parking;
  PyEval_RestoreThread(thread);
  parking.unwound = false;
}

bool Watch::go_on(const Progress& progress) {
  // Beside a busy Python thread, each turn at the GIL costs a wait of 5 ms.
  constexpr std::chrono::milliseconds between_looks(80);
  if (raised_ || Clock::now() - looked_ < between_looks) return !raised_;
  take_gil(thread_);
  try {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (!on_progress_.is_none())
      on_progress_(progress.fraction, progress.seconds, progress.time, progress.collisions,
                   progress.warming_up);
  } catch (const std::exception&) {
    raised_ = std::current_exception();
  }
  PyEval_SaveThread();
  looked_ = Clock::now();
  return !raised_;
}

bool Watch::go_on(double share) {
  return go_on({.fraction = share, .seconds = std::chrono::duration<double>(Clock::now() - began_).count()});
}

}  // namespace carom::python
