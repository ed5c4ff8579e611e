#include "formats/frames/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"
#include "base/words.hpp"
#include "scene/json/from_json.hpp"
#include "scene/validate/validate.hpp"

namespace carom {

Message Input::at(std::size_t line, const Message& message) const {
  return {"at_place", "{}: {cause}", line == 0 ? std::string(name) : fmt::format("{}:{}", name, line),
          message};
}

void Input::refuse(std::size_t line, const Message& message) const { throw InputError(at(line, message)); }

void Input::note(std::size_t line, const Message& message) const {
  if (options.note) options.note(at(line, message));
}

void check_count(const Input& input, std::size_t line, std::uint64_t disks) {
  try {
    check_memory(disks, whole_scene);
  } catch (const InputError& error) {
    input.refuse(line, error.message());
  }
}

void Flatness::add(std::size_t line, double z, double vz) {
  if (disks_ == 0) height_ = z_.value = z;
  if (z != height_ && !(std::abs(z - height_) <= std::abs(z_.value - height_))) z_ = {z, line, disks_};
  if (!(std::abs(vz) <= std::abs(vz_.value))) vz_ = {vz, line, disks_};
  ++disks_;
}

void Flatness::check(const Input& input, const FileFrame& frame) const {
  if (z_.value == height_ && vz_.value == 0) return;
  double reach = std::isfinite(height_) ? std::abs(height_) : 0;
  double speed = 0;
  for (const Disk& disk : frame.scene.disks) {
    reach = std::max({reach, std::abs(disk.position.x), std::abs(disk.position.y)});
    speed = std::max({speed, std::abs(disk.velocity.x), std::abs(disk.velocity.y)});
  }
  const auto refuse = [&](const Worst& worst, const Message& cause) {
    input.refuse(worst.line,
                 {"three_dimensional",
                  "the data is three-dimensional: disk {} {}. carom moves disks in a plane; to project "
                  "them onto it, set z and its velocity to 0.",
                  worst.disk, cause});
  };
  if (z_.value != height_ && !(std::abs(z_.value - height_) <= tolerance::off_the_plane * reach)) {
    refuse(z_, {"off_the_plane", "is at z = {} and disk 0 at z = {}", z_.value, height_});
  }
  if (!(std::abs(vz_.value) <= tolerance::off_the_plane * speed)) {
    refuse(vz_, {"moves_along_z", "has the velocity {} along z", vz_.value});
  }
}

void note_last_frame_cut(const Input& input, std::size_t line) {
  input.note(line, {"last_frame_cut", "the last frame is cut short, and is left out."});
}

void note_periodic(const Input& input, std::size_t line) {
  if (input.options.periodic) return;
  input.note(line, {"periodic_by_default",
                    "the file does not say, so the box is periodic. For walls, pass {@periodic none}."});
}

Message bonds_left_out(const std::string& names) {
  return {"bonds_left_out",
          "the disks move freely, without the file's {}: carom has no springs or rods. To tie disks with "
          "strings, give the scene \"bonds\".",
          names};
}

std::string kind_of(const Input& input, std::size_t line, std::string_view name) {
  if (!is_utf8(name)) input.refuse(line, not_utf8());
  return std::string(name);
}

std::array<std::int32_t, 2> crossings_of(Vec2 counts) {
  const auto whole = [](double count) { return std::abs(count) <= INT32_MAX ? std::int32_t(count) : 0; };
  return {whole(counts.x), whole(counts.y)};
}

std::string color_of(double red, double green, double blue) {
  const auto byte = [](double value) { return value > 0 ? int(std::round(std::min(value, 255.0))) : 0; };
  return fmt::format("#{:02x}{:02x}{:02x}", byte(red), byte(green), byte(blue));
}

std::string color_of_shares(double red, double green, double blue) {
  if (red == 0.5 && green == 0.5 && blue == 0.5) return {};
  return color_of(255 * red, 255 * green, 255 * blue);
}

Annotation read_annotation(const Input& input, std::size_t line, std::string_view json) {
  const auto refuse = [&](const Message& cause) {
    input.refuse(
        line, {"in_stored_scene", "the scene that is stored with the disks cannot be read: {cause}", cause});
  };
  Annotation annotation;
  try {
    JsonValue tree = parse_json(json);
    const JsonField root(&tree, whole_scene);
    check_format(root);
    if (root["disks"]) annotation.disks = root["disks"].whole();
    annotation.unnamed = root["unnamed"].text();
    const JsonField ages = root["ages"];
    for (std::size_t i = 0; ages && i < ages.size(); ++i) {
      const JsonField pair = ages.at(i);
      pair.require_pair("two numbers, [disk, age]");
      annotation.ages[pair.at(0).whole()] = pair.at(1).number();
    }
    std::erase_if(tree.items, [](const JsonValue& it) {
      return it.key == "disks" || it.key == "unnamed" || it.key == "ages";
    });
    annotation.surroundings = read_scene(root);
  } catch (const JsonSyntaxError& error) {
    refuse(error.message);
  } catch (const InputError& error) {
    refuse(error.message());
  }
  return annotation;
}

}  // namespace carom
