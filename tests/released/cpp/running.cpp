// Observers, measurements, checkpoints, batches and sweeps.
#include <carom/archive.hpp>
#include <carom/batch.hpp>
#include <carom/checkpoint.hpp>
#include <carom/events_csv.hpp>
#include <carom/growing_file.hpp>
#include <carom/sweep.hpp>
#include <fstream>
#include <sstream>

#include "check.hpp"

using namespace carom;

namespace {

// Writes a dot at each whole time, and counts the collisions.
class Ticker : public Observer {
 public:
  [[nodiscard]] bool wants_collisions() const override { return true; }
  [[nodiscard]] double next_time() const override { return ticks + 1; }
  void start(const Simulation&, const Baseline&) override {
    if (!file.open()) return;
    file.stream() << "?:";
    file.overwrite(0, "t");
  }
  void after_slice(const Simulation&, std::span<const Collision> log) override { collisions += log.size(); }
  void at_time(const Simulation&) override {
    file.stream() << '.';
    ++ticks;
  }
  void finish(const Simulation&) override { file.close(); }
  [[nodiscard]] std::string saved_name() const override { return file.name(); }
  void transfer(Archive& archive) override { archive(file, ticks, collisions); }

  GrowingFile file{"ticks.txt", GrowingFile::Appear::at_once};
  std::int32_t ticks = 0;
  std::uint64_t collisions = 0;
};

void check_archive() {
  auto fields = std::tuple(true, 0.1, std::int16_t{-2}, std::string("text"), std::array<Vec2, 1>{Vec2{1, 2}},
                           std::vector<std::optional<std::uint8_t>>{{}, 7});
  Totals totals{1, 2, 3, 4, 5, 6, 7, {8, 9, 10, 11}, {12, 13, 14, 15, 16, 17}};
  Reading reading{18};
  Meter::Block block{19, {1}, {2}};
  Entry entry(std::string("word"));
  Archive out;
  std::apply(out, fields);
  out(totals, reading, block, entry);
  out.expect(1.0, "another setting");

  decltype(fields) fields_read;
  totals = {}, reading = {}, block = {}, entry = {};
  Archive in(out.written());
  std::apply(in, fields_read);
  in(totals);
  reading.transfer(in), block.transfer(in), entry.transfer(in);
  CHECK(in.reading() && !out.reading() && fields_read == fields && totals.ledger.added_by_changes == 17);
  CHECK(reading.time == 18 && (block += Meter::Block{1, {1}, {1}}).duration == 20 &&
        block.denominators[0] == 3);
  CHECK(entry.text == "word" && std::isnan(entry.number) && !in.exhausted());
  REFUSED(in.expect(2.0, "another setting"));
  CHECK(in.exhausted());
  REFUSED(in.require(false, "a field"));
}

void check_meter() {
  Simulation gas(small_gas());
  Meter meter;
  std::vector<Collision> log;
  CHECK(meter.run(gas, {.until = 100}, &log) == Outcome::reached_time && log.size() == gas_collisions_by_100);
  const Reading now = take_reading(gas);
  CHECK(now.time == 100 && now.sums.disks == 16 && near(now.sums.kinetic_energy, 15) && now.periodic[1]);
  const PerQuantity<Estimate> means = meter.measurements(gas);
  const Estimate pressure = means[Quantity::pressure].value();
  CHECK(pressure.value == gas_pressure_by_100 &&
        meter.measurements(now)[Quantity::pressure]->value == pressure.value);
  CHECK(near(means[Quantity::temperature]->value, 1) && !means[Quantity::pressure_left]);
  CHECK(name_of(pressure.status) == "steady" && caveat(means).empty() && has(to_text(pressure), "±"));
  const Stretch first = meter.history().at(0);
  CHECK(meter.start_time() == 0 && first.from == 0 && first.to > 0 && near(*first[Quantity::temperature], 1));

  Simulation again(small_gas());
  Meter by_hand;
  by_hand.start(again, Baseline{});
  again.run({by_hand.next_time()});
  by_hand.at_time(again);
  again.run({by_hand.next_time()});
  by_hand.record(take_reading(again));
  Archive saved;
  by_hand.transfer(saved);
  Archive restoring(saved.written());
  meter.transfer(restoring);
  meter.run(again, {100});
  CHECK(meter.measurements(again)[Quantity::pressure]->value == pressure.value);
}

void check_run() {
  Simulation pair(head_on());
  const RunPlan plan{2.0};
  std::ostringstream rows;
  EventsCsv events(rows, true);
  const RecordingPlan wanted{1.0, true, 8, 4};
  check_recording_fits(wanted, columns_of(head_on()), 3, 1);
  CHECK(throws<std::length_error>([&] { check_recording_fits(wanted, 2, 1e18, 0); }));
  Recorder recorder(wanted, pair, plan);
  int calls = 0;
  const ProgressCallback count = [&](const Progress&) { return ++calls > 0; };
  const RunResult result = run(pair, plan, {&events, &recorder}, count);
  CHECK(calls > 0 && !result.failed() && name_of(result.ending) == "until" && ending_note(result).empty());
  recorder.add_frame(pair);
  const Recording recording = recorder.take();
  CHECK(recording.times == std::vector<double>{0, 1, 2, 2} && recording.positions.at(5) == Vec2{4, 0});
  CHECK(recording.images.size() == 4 * wanted.image_bytes() && recording.events.at(0).after2 == Vec2{2, 0});
  CHECK(rows.str().starts_with("time,") && has(rows.str(), "\n1,0,1,"));
  const Collision later{.time = 7};
  events.write({&later, 1});
  CHECK(events.wants_collisions() && has(rows.str(), "\n7,"));

  const Summary summary = summarize(pair, result);
  CHECK(summary.energy() == 2 && summary.energy_drift() == 0 && summary.collisions_per_second() >= 0);
  CHECK(has(to_json(summary), pair.fingerprint()) && has(to_text(summary), pair.fingerprint()));

  FrameTimes times(0.1, 0.15);
  times.advance();
  CHECK(times.next() == 0.3 && times.count(0.5) == 3);
}

void check_experiment() {
  Outputs outputs{"final.json", "events.csv", "frames.xyz",           10,
                  "run.carom",  600,          {{"speeds"}, "tables"}, "run.html"};
  check(outputs, "scene.json");
  REFUSED(check(Outputs{"final.doc"}));
  Experiment first{Simulation(small_gas())};
  Ticker before;
  run(first, {40.0}, outputs, {}, {&before});
  CHECK(first.warmup == 0 && first.baseline.value().time == 0 && first.saved.contains("ticks.txt"));

  Experiment second{Simulation(small_gas())};
  CHECK(is_checkpoint("run.carom") && resume(second, "run.carom") && second.simulation.time() == 40);
  Ticker after;
  const Summary summary = run(second, {100.0}, outputs, {}, {&after});
  CHECK(summary.fingerprint == gas_at_100 && after.collisions == gas_collisions_by_100);
  std::string ticks;
  std::ifstream("ticks.txt") >> ticks;
  CHECK(ticks == "t:" + std::string(100, '.') && summary.tables.at(0).name == "speeds");
  CHECK(summarize(second, summary.run).collisions == gas_collisions_by_100 &&
        has(to_html(second, summary), gas_at_100));

  std::stringstream bytes;
  write_checkpoint(bytes, second);
  save_checkpoint("copy.carom", read_checkpoint(bytes, "bytes", Options{}));
  const Experiment loaded = load_checkpoint("copy.carom", Options{});
  CHECK(loaded.meter.measurements(loaded.simulation)[Quantity::pressure]->value == gas_pressure_by_100);
  CHECK(open_experiment("copy.carom", {}, Options{}, ReadOptions{}).simulation.fingerprint() == gas_at_100);

  GrowingFile shared("shared.txt");
  shared.open();
  shared.stream() << "ab";
  shared.let_append([](const std::string& path, std::uint64_t offset) -> std::uint64_t {
    std::fstream(path).seekp(static_cast<std::streamoff>(offset)) << "cde";
    return 3;
  });
  CHECK(shared.size() == 5);
}

void check_batch_and_sweep() {
  const Scene gas = small_gas();
  const Batch batch =
      run_batch({&gas}, {std::vector<std::uint64_t>{1, 0}, 100.0}, [](double) { return true; }).value();
  CHECK(batch.size == 2 && batch.frames == 1 && batch.fingerprints.at(1) == gas_at_100);
  Scene crushed = head_on();
  crushed.box->wall_velocity[3] = -1;
  CHECK(throws<CannotGoOn>([&] { run_batch({&crushed}, {.until = 10.0}); }));

  const Sweep sweep{gas, {parse_variation("gas.packing=0.2:0.3:0.1")}, false, 2, {100.0}};
  const SweepOutputs outputs{"runs.csv", "means.csv", "sweep.html", "kept", 600};
  check(outputs, "scene.json");
  std::size_t runs = 0;
  const SweepResult result =
      run(sweep, outputs, [&](const SweepProgress& progress) { return (runs = progress.runs) > 0; });
  CHECK(runs == 4 && result.means.rows.size() == 2 &&
        result.unfinished + result.refused + result.failed == 0);
  CHECK(result.runs.rows.at(2).at(result.runs.column("fingerprint").value()).text == gas_at_100);
  CHECK(has(to_text(sweep, result), "gas.packing") && has(to_json(result), gas_at_100) &&
        has(to_html(sweep, result), gas_at_100));

  std::ostringstream csv;
  write_csv(csv, Table{"table", {"a", "b"}, {{0.5, std::string("x")}}});
  write_csv(csv, Row{std::optional<double>(2), Entry()});
  CHECK(csv.str() == "a,b\n0.5,x\n2,\n");
}

}  // namespace

void check_running() {
  check_archive();
  check_meter();
  check_run();
  check_experiment();
  check_batch_and_sweep();
}
