#include "carom/output_file.hpp"
#include "readers/gsd.hpp"
#include "readers/lines.hpp"
#include "readers/scene_file.hpp"

namespace carom {
namespace {

// algs4 and XYZ both start with a count. After it algs4 has nothing but numbers.
std::string format_of_text(const Input& input, std::size_t start) {
  if (std::string_view("{[/").find(input.bytes[start]) != std::string::npos) return "json";
  Lines lines(input);
  while (lines.next_filled() && trimmed(lines.text()).starts_with('#')) {
  }
  if (!to_count(trimmed(lines.text()))) return "csv";
  std::vector<std::string_view> words;
  for (int row = 0; row < 2 && lines.next_filled();) {
    lines.split(words);
    if (words.empty() || words[0].starts_with('#')) continue;
    if (!to_number(words[0])) return "xyz";
    if (words.size() == 9) break;
    ++row;
  }
  return "algs4";
}

}  // namespace

std::string format_of(const Input& input) {
  const std::size_t start = input.bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (start == std::string_view::npos) input.refuse(0, {"empty_file", "the file is empty."});
  if (!input.options.format.empty()) return input.options.format;
  if (input.bytes.starts_with(gsd::magic_bytes)) return "gsd";
  const std::string extension = extension_of(std::string(input.name));
  if (extension == ".json" || extension == ".gsd") return extension.substr(1);
  if (extension == ".csv" || extension == ".tsv" || extension == ".tab") return "csv";
  if (extension == ".xyz" || extension == ".extxyz") return "xyz";
  if (input.bytes.starts_with("PK\x03\x04") || input.bytes.starts_with("\x1f\x8b")) {
    input.refuse(
        0, {"packed_file",
            "this is a workbook or a compressed file. Save the sheet as CSV UTF-8, or unpack the file."});
  }
  return format_of_text(input, start);
}

}  // namespace carom
