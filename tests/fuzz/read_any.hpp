// What must hold for any bytes: they are refused with an InputError that names the file, or they give a
// scene that JSON keeps as it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "carom/load.hpp"

inline int read_any(const std::string& format, const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  carom::ReadOptions options;
  options.format = format;
  options.note = [](const Message& /*note*/) {};
  // The length picks the options, so that every input stays a file that carom can be given.
  std::vector<carom::Override> overrides;
  if (size % 2 == 1) options.frame = 0;
  if (size % 3 == 1) options.radius = 0.001;
  if (size % 7 == 1) options.decimal_mark = ',';
  if (size % 11 == 1) options.columns = {"x", "y", "", "radius"};
  if (size % 13 == 1) overrides.push_back({"disks.0.mass", "2"});
  if (size % 17 == 1) options.temperature = 1;
  if (size % 19 == 1) options.encoding = "shift_jis";

  carom::Scene scene;
  try {
    scene = carom::read_scene("input", bytes, overrides, options);
  } catch (const carom::InputError& error) {
    if (!std::string_view(error.what()).starts_with("input")) std::abort();
    return 0;
  }
  const std::string json = carom::to_json(scene);
  if (carom::to_json(carom::read_scene("copy.json", json)) != json) std::abort();
  return 0;
}
