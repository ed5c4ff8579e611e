// Any bytes are refused with an InputError that names the file, or they give an experiment that can be
// summarized, run on, saved and read again.
#include "carom/checkpoint.hpp"

#include <cstdlib>
#include <sstream>

#include "base/archive.hpp"
#include "formats/checkpoint/blocks.hpp"

namespace {

using namespace carom;
using namespace carom::checkpoint;

// No mutation would get past a checksum, so those of the whole blocks are put right.
std::string with_good_checksums(std::string_view bytes) {
  std::ostringstream out;
  out << bytes.substr(0, preamble_size);
  bytes.remove_prefix(std::min(bytes.size(), preamble_size));
  while (bytes.size() >= block_overhead) {
    std::uint32_t part = 0;
    std::uint64_t size = 0;
    Archive label(bytes);
    label(part, size);
    if (size > bytes.size() - block_overhead) break;
    write_block(out, bytes.substr(0, sizeof part), bytes.substr(label_size, size));
    bytes.remove_prefix(block_overhead + size);
  }
  out << bytes;
  return out.str();
}

std::optional<Experiment> read(const std::string& bytes) {
  try {
    std::istringstream in(bytes);
    return read_checkpoint(in, "input", {.threads = 1});
  } catch (const InputError& error) {
    if (!std::string_view(error.what()).starts_with("input")) std::abort();
    return std::nullopt;
  }
}

// A few slices, with the sampling that the fixture in tests/files has saved.
void go_on(Experiment& experiment) {
  Outputs outputs;
  outputs.sampling.names = {"all"};
  outputs.sampling.every = 8;
  outputs.sampling.bins = 2;
  outputs.sampling.lags = 2;
  RunPlan plan;
  plan.until = experiment.simulation.time() + 1e6;
  int slices = 0;
  try {
    to_html(experiment, run(experiment, plan, outputs, [&](const Progress&) { return ++slices < 6; }));
  } catch (const InputError&) {  // the saved measurements are checked only now
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  read(bytes);
  std::optional<Experiment> experiment = read(with_good_checksums(bytes));
  if (!experiment) return 0;
  to_text(summarize(*experiment, {}));
  std::ostringstream copy;
  write_checkpoint(copy, *experiment);
  if (!read(copy.str())) std::abort();
  go_on(*experiment);
  return 0;
}
