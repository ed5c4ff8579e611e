// Opening, copying, changing and saving a simulation.
#include <filesystem>
#include <sstream>

#include "base/files/output_file.hpp"
#include "carom/checkpoint.hpp"
#include "carom/save.hpp"
#include "module.hpp"

namespace carom::python {
namespace {

Session start(const Scene& scene, const Keywords& keywords) {
  const Options options = keywords.options();
  return Session(Watch().without_gil([&] { return Experiment(Simulation(scene, options)); }));
}

Session open_file(const Keywords& keywords) {
  const std::string source = keywords.required_path("source");
  const auto overrides = keywords.overrides();
  const Options options = keywords.options();
  const ReadOptions reading = keywords.reading();
  Session session(Watch().without_gil([&] { return open_experiment(source, overrides, options, reading); }));
  if (std::error_code absent; std::filesystem::exists(source, absent))
    session.source = std::filesystem::absolute(source).string();
  if (is_checkpoint(source)) session.checkpoints.insert(session.source);
  return session;
}

Session from_bytes(const nb::bytes& bytes, const Keywords& keywords) {
  std::istringstream in(std::string(bytes.c_str(), bytes.size()));
  return Session(read_checkpoint(in, "the pickle", keywords.options()));
}

nb::bytes to_bytes(const Session& session) {
  std::ostringstream out;
  write_checkpoint(out, session.read());
  const std::string bytes = std::move(out).str();
  return nb::bytes(bytes.data(), bytes.size());
}

void save(Session& session, const Keywords& keywords) {
  const std::string path = keywords.required_path("path");
  if (extension_of(path) == ".carom") {
    save_checkpoint(path, session.read());
    session.checkpoints.insert(std::filesystem::absolute(path).string());
  } else {
    check_outputs({path}, {session.source});
    write_state(path, session.simulation());
    if (const std::optional<Message> lost = what_is_lost_in(path, session.simulation())) tell(lost->text);
  }
}

Session copy_of(const Session& session) {
  Session twin(session.read(), session.source);
  twin.means = session.means;
  return twin;
}

void reset_measurements(Session& session) {
  const Session::Claim claim(session);
  claim.experiment.meter = {};
  claim.experiment.saved.clear();
  session.means = Session::Means::kept;
}

}  // namespace

void bind_session(nb::class_<Session>& session) {
  session.def_static("start", start)
      .def_static("open", open_file)
      .def_static("from_bytes", from_bytes)
      .def("to_bytes", to_bytes)
      .def("copy", copy_of)
      .def("save", save)
      .def("reset_measurements", reset_measurements);
}

}  // namespace carom::python
