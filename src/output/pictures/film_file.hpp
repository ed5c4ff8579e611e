// A GIF or MP4 file, made a frame at a time in constant memory. It appears whole or not at all.
#pragma once

#include <filesystem>
#include <string>

#include "base/files/output_file.hpp"
#include "base/system/system.hpp"
#include "carom/render.hpp"
#include "output/pictures/framing.hpp"

namespace carom {

bool is_gif(const std::string& path);
double frame_rate(const RenderPlan& plan, const std::string& path);
// Those of a film that plays for so long: at least its first and its last.
std::uint32_t frame_count(double seconds, double rate);
PictureSize film_size(const RenderPlan& plan, const std::string& path);

// One run of the program ffmpeg, with no shell between. Every failure throws std::runtime_error.
class Ffmpeg {
 public:
  // Its complaints go to the file `log`, and from there into the exception.
  Ffmpeg(std::vector<std::string> arguments, std::filesystem::path log);

  // To its standard input.
  void feed(std::string_view bytes);
  // Ends the input and waits.
  void finish();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path log_;
  std::optional<os::Child> child_;
};

class FilmFile {
 public:
  // Starts ffmpeg, so that its absence shows before the work.
  FilmFile(const std::string& path, double rate);

  // All frames have one size.
  void add(const Image& frame);
  void commit();

 private:
  struct Scratch {
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] std::string url(const char* name) const { return "file:" + (folder / name).string(); }

    std::filesystem::path folder;
  };

  [[nodiscard]] std::vector<std::string> first_pass(double rate) const;

  bool is_gif_;
  OutputFile file_;
  Scratch scratch_;
  Ffmpeg encoder_;
};

}  // namespace carom
