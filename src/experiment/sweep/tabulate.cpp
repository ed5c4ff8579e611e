#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/any_of.hpp"
#include "base/text.hpp"
#include "base/tolerances.hpp"
#include "base/words.hpp"
#include "experiment/sweep/rows.hpp"
#include "scene/json/overrides.hpp"

namespace carom::sweeps {
namespace {

// A number, unless a double would lose its digits.
Entry value_entry(const std::string& value) {
  const std::optional<double> number = to_number(value);
  const bool exact = number && std::isfinite(*number) && to_count(value).value_or(0) >> 53U == 0;
  return exact ? Entry(*number) : Entry(value);
}

std::vector<double> numbers_in(const Table& runs, std::string_view column) {
  std::vector<double> numbers;
  numbers.reserve(runs.rows.size());
  for (const Row& row : runs.rows) numbers.push_back(runs.entry(row, column).number);
  return numbers;
}

// Summed about the first, so that equal numbers keep their bits. NaN if there is none, or one is missing.
double mean_of(const std::vector<double>& numbers) {
  double sum = 0;
  for (const double number : numbers) sum += number - numbers.front();
  return numbers.empty() ? NAN : numbers.front() + sum / double(numbers.size());
}

// The runs' own errors give the mean the variance Σ e² / n², and their scatter gives it
// Σ (x − mean)² / n (n − 1). The first misses swings slower than a run, and the second is rough for few
// seeds, so the larger is taken.
double error_of_mean(const std::vector<double>& values, const std::vector<double>& errors) {
  const auto count = double(values.size());
  const double mean = mean_of(values);
  if (std::isnan(mean)) return NAN;
  double stated = 0;
  double scatter = 0;
  for (std::size_t run = 0; run < values.size(); ++run) {
    stated += errors[run] * errors[run] / (count * count);
    scatter += (values[run] - mean) * (values[run] - mean) / (count * (count - 1));
  }
  // A conserved quantity scatters only by rounding.
  if (stated == 0 && scatter < tolerance::conserved_over_seeds * mean * mean) return 0;
  return std::sqrt(std::fmax(stated, scatter));
}

std::string gravest_status(const Table& runs) {
  using enum Estimate::Status;
  for (const Estimate::Status status : {drifting, correlated, too_short, steady}) {
    for (const Row& row : runs.rows) {
      if (runs.entry(row, "status").text == name_of(status)) return std::string(name_of(status));
    }
  }
  return "";
}

// The named means of all outcomes become columns, before the status. An empty outcome stays empty.
Table with_named_means(const std::vector<Row>& outcomes) {
  const std::vector<std::string>& fixed = outcome_columns();
  Table table{"", fixed, {}};
  const auto status = std::ptrdiff_t(*table.column("status"));
  std::map<std::string, std::size_t> places;
  for (const Row& outcome : outcomes) {
    for (std::size_t at = fixed.size(); at < outcome.size(); at += 3) {
      const std::string& name = outcome[at].text;
      const auto [found, is_new] = places.try_emplace(name, status + 2 * places.size());
      if (is_new)
        table.columns.insert(table.columns.begin() + std::ptrdiff_t(found->second), {name, name + "_error"});
    }
  }
  for (const Row& outcome : outcomes) {
    Row& row = table.rows.emplace_back(outcome);
    if (row.empty()) continue;
    row.resize(fixed.size());
    row.insert(row.begin() + status, 2 * places.size(), Entry());
    for (std::size_t at = fixed.size(); at < outcome.size(); at += 3) {
      row[places[outcome[at].text]] = outcome[at + 1];
      row[places[outcome[at].text] + 1] = outcome[at + 2];
    }
  }
  return table;
}

Row mean_over(const Table& runs) {
  Row row{double(runs.rows.size())};
  for (std::size_t index = 1; runs.columns[index] != "status"; ++index) {
    const std::vector<double> numbers = numbers_in(runs, runs.columns[index]);
    const bool is_error = runs.columns[index].ends_with("_error");
    row.push_back(is_error ? error_of_mean(numbers_in(runs, runs.columns[index - 1]), numbers)
                           : mean_of(numbers));
  }
  row.emplace_back(gravest_status(runs));
  return row;
}

Table empty_table(std::string name, const Sweep& sweep, const std::vector<std::string>& columns) {
  Table table{std::move(name), {}, {}};
  for (const Variation& variation : sweep.variations) table.columns.push_back(variation.key);
  table.columns.insert(table.columns.end(), columns.begin(), columns.end());
  return table;
}

void add_row(Table& table, const SweepPoint& point, const Row& rest) {
  Row& row = table.rows.emplace_back();
  for (const Override& globals : point) row.push_back(value_entry(globals.value));
  row.insert(row.end(), rest.begin(), rest.end());
}

void drop_column(Table& table, std::size_t index) {
  table.columns.erase(table.columns.begin() + std::ptrdiff_t(index));
  for (Row& row : table.rows) row.erase(row.begin() + std::ptrdiff_t(index));
}

// Those of a quantity that no run has, and one that repeats a varied key.
void drop_idle_columns(Table& table, const Table& runs, std::size_t keys) {
  for (std::size_t index = table.columns.size(); index-- > keys;) {
    std::string_view name = table.columns[index];
    const bool repeats = table.column(name) != index;
    if (name.ends_with("_error")) name.remove_suffix(std::string_view("_error").size());
    const bool optional = name == "packing" || name == "kolafa_rottner" || contains(quantity_names, name);
    const bool absent = !any_of(numbers_in(runs, name), [](double x) { return std::isfinite(x); });
    if (repeats || (optional && absent)) drop_column(table, index);
  }
}

// The first of some runs' notes stands for them all.
class NoteCount {
 public:
  void add(const SweepPoint& point, const std::string& note) {
    if (note.empty() || ++count_ > 1) return;
    first_ = fmt::format("{}: {}", point.empty() ? "" : ", with " + label_of(point), note);
  }

  [[nodiscard]] std::string sentence(std::string_view what, std::size_t runs) const {
    if (count_ == 0) return "";
    return fmt::format("{} of {} runs {}. The first{} ", grouped(count_), grouped(runs), what, first_);
  }

 private:
  std::size_t count_ = 0;
  std::string first_;
};

}  // namespace

std::vector<Table> joined_tables(const Sweep& sweep, const std::vector<SweepPoint>& points,
                                 const std::vector<Row>& outcomes,
                                 const std::vector<std::vector<Table>>& tables) {
  std::vector<Table> joined;
  for (std::size_t run = 0; run < tables.size(); ++run) {
    for (const Table& own : tables[run]) {
      auto whole = std::find_if(joined.begin(), joined.end(),
                                [&](const Table& each) { return each.name == own.name; });
      if (whole == joined.end()) {
        std::vector<std::string> columns = own.columns;
        columns.insert(columns.begin(), "seed");
        whole = joined.insert(whole, empty_table(own.name, sweep, columns));
      }
      for (Row row : own.rows) {
        row.insert(row.begin(), outcomes[run].front());
        add_row(*whole, points[run / sweep.seeds], row);
      }
    }
  }
  return joined;
}

SweepResult tabulate(const Sweep& sweep, const std::vector<SweepPoint>& points,
                     const std::vector<Row>& outcomes) {
  SweepResult result;
  const Table all = with_named_means(outcomes);
  result.runs = empty_table("runs", sweep, all.columns);
  // The means have the columns of an outcome up to the status, with the number of runs in place of the seed.
  result.means = empty_table("means", sweep, all.columns);
  result.means.columns.resize(sweep.variations.size() + *all.column("fingerprint"));
  result.means.columns[sweep.variations.size()] = "runs";
  NoteCount troubles;
  NoteCount remarks;
  for (std::size_t point = 0; point < points.size(); ++point) {
    Table good{"", all.columns, {}};
    const std::size_t rows_before = result.runs.rows.size();
    for (std::size_t seed = 0; seed < sweep.seeds; ++seed) {
      const Row& outcome = all.rows[point * sweep.seeds + seed];
      if (outcome.empty()) continue;
      add_row(result.runs, points[point], outcome);
      const std::string stop = good.entry(outcome, "stop").text;
      const bool refused = stop == "refused";
      const bool failed = stop == name_of(Ending::stuck) || stop == name_of(Ending::no_collision);
      result.refused += std::size_t(refused);
      result.failed += std::size_t(failed);
      if (!refused && !failed) good.rows.push_back(outcome);
      (refused || failed ? troubles : remarks).add(points[point], good.entry(outcome, "note").text);
    }
    if (result.runs.rows.size() > rows_before) add_row(result.means, points[point], mean_over(good));
  }
  result.unfinished = outcomes.size() - result.runs.rows.size();
  drop_idle_columns(result.means, result.runs, sweep.variations.size());
  drop_idle_columns(result.runs, result.runs, sweep.variations.size());

  if (result.unfinished > 0) {
    result.note = fmt::format("Interrupted with {} of {} runs finished. ", grouped(result.runs.rows.size()),
                              grouped(outcomes.size()));
  }
  result.note += troubles.sentence("did not reach the stop", outcomes.size()) +
                 remarks.sentence("had a note", outcomes.size());
  result.note = std::string(trimmed(result.note));
  return result;
}

}  // namespace carom::sweeps
