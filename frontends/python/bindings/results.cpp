#include "results.hpp"

#include <algorithm>
#include <cmath>

#include "module.hpp"

namespace carom::python {

nb::str to_str(std::string_view text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), Py_ssize_t(text.size()), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

nb::dict to_dict(Recording recording, const RecordingPlan& plan, std::size_t scenes) {
  static_assert(sizeof(EventRow) == 264, "_records.py names its fields");
  const std::size_t frames = recording.times.size();
  const std::size_t columns = recording.columns;
  nb::dict arrays;
  arrays["times"] = to_array<double>(std::move(recording.times), {frames});
  arrays["positions"] = to_array<double>(std::move(recording.positions), {frames, columns, 2});
  arrays["velocities"] = to_array<double>(std::move(recording.velocities), {frames, columns, 2});
  arrays["radii"] = to_array<double>(std::move(recording.radii), {scenes, columns});
  arrays["masses"] = to_array<double>(std::move(recording.masses), {scenes, columns});
  arrays["images"] =
      to_array<std::uint8_t>(std::move(recording.images), {frames, plan.height, plan.width, 3});
  arrays["masks"] =
      to_array<std::int32_t>(std::move(recording.masks), {frames, plan.masks ? plan.height : 0, plan.width});
  arrays["events"] = to_byte_array(std::move(recording.events));
  return arrays;
}

nb::dict to_dict(const std::vector<Table>& tables) {
  nb::dict named;
  for (const Table& table : tables) named[to_str(table.name)] = to_dict(table);
  return named;
}

nb::dict to_dict(const Table& table) {
  nb::dict columns;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const nb::str name = to_str(table.columns[column]);
    const auto has_text = [&](const Row& row) { return !row[column].text.empty(); };
    if (std::any_of(table.rows.begin(), table.rows.end(), has_text)) {
      nb::list texts;
      for (const Row& row : table.rows) {
        const Entry& entry = row[column];
        texts.append(std::isnan(entry.number) ? to_str(entry.text) : nb::repr(nb::float_(entry.number)));
      }
      columns[name] = texts;
    } else {
      std::vector<double> numbers;
      numbers.reserve(table.rows.size());
      for (const Row& row : table.rows) numbers.push_back(row[column].number);
      columns[name] = to_array<double>(std::move(numbers), {table.rows.size()});
    }
  }
  return columns;
}

nb::dict to_dict(const Measurements& measurements) {
  nb::dict estimates;
  for (std::size_t index = 0; index < quantity_count; ++index) {
    const std::optional<Estimate>& estimate = measurements.values[index];
    if (!estimate) continue;
    estimates[to_str(quantity_names[index])] = nb::make_tuple(
        estimate->value, estimate->error, to_str(name_of(estimate->status)), to_text(*estimate));
  }
  return estimates;
}

}  // namespace carom::python
