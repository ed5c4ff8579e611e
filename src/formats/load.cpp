#include "carom/load.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <utility>

#include "carom/examples.hpp"

namespace carom {
namespace {

std::string read_file(const std::string& path) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  std::string text;
  std::array<char, 1 << 14> block{};
  while (file) {
    const std::size_t size = std::fread(block.data(), 1, block.size(), file.get());
    text.append(block.data(), size);
    // No text has a zero byte, and the parser will say so: an endless source of them must not be read on.
    if (size < block.size() || std::memchr(block.data(), 0, size) != nullptr) break;
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError(fmt::format("{}: cannot be read: {}.", path, std::strerror(errno)));
  }
  return text;
}

// A file comes before an example of the same name, but a folder does not.
std::string read_source(const std::string& name) {
  std::error_code ignored;
  const std::filesystem::file_type type = std::filesystem::status(name, ignored).type();
  const bool missing = type == std::filesystem::file_type::not_found;
  const Example* example = find_example(name);
  if (example != nullptr && (missing || type == std::filesystem::file_type::directory)) {
    return std::string(example->json);
  }
  if (!missing) return read_file(name);
  std::string names;
  for (const Example& each : examples()) names += (names.empty() ? "" : ", ") + each.name;
  throw InputError(fmt::format("{}: there is no such file or example. The examples are {}.", name, names));
}

}  // namespace

Scene load_scene(const std::string& file_or_example, const std::vector<Override>& overrides) {
  return parse_scene(read_source(file_or_example), file_or_example, overrides);
}

Simulation open_simulation(const std::string& file_or_example, const std::vector<Override>& overrides,
                           const Options& options) {
  const std::string text = read_source(file_or_example);
  Scene scene = parse_scene(text, file_or_example, overrides);
  try {
    return Simulation(std::move(scene), options);
  } catch (const InputError& error) {
    if (error.field().empty()) throw;  // about the options, not the file
    throw locate(error, text, file_or_example, overrides);
  }
}

}  // namespace carom
