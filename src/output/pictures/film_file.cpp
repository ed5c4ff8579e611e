#include "output/pictures/film_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "base/text.hpp"

namespace carom {

bool is_gif(const std::string& path) { return extension_of(path) == ".gif"; }
bool is_film(const std::string& path) { return is_gif(path) || extension_of(path) == ".mp4"; }

double frame_rate(const RenderPlan& plan, const std::string& path) {
  return plan.fps.value_or(is_gif(path) ? 25 : 30);
}

std::uint32_t frame_count(double seconds, double rate) {
  return std::uint32_t(std::max(std::round(seconds * rate), 2.0));
}

PictureSize film_size(const RenderPlan& plan, const std::string& path) {
  if (is_gif(path)) return {plan.width, plan.height, 600, 800};
  return {plan.width, plan.height, 1080, 1440};
}

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, std::filesystem::path log) : log_(std::move(log)) {
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error"});
  try {
    child_.emplace(std::move(arguments), log_);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
    throw std::runtime_error(
        "films need the program ffmpeg, which is not on the PATH. Install it (apt install ffmpeg, brew "
        "install ffmpeg, winget install ffmpeg), or make a .png or .svg picture.");
  }
}

void Ffmpeg::feed(std::string_view bytes) {
  if (child_->feed(bytes)) return;
  child_->ends_well();
  fail();
}

void Ffmpeg::finish() {
  if (!child_->ends_well()) fail();
}

void Ffmpeg::fail() const {
  constexpr std::size_t enough = 400;
  std::string complaint = "ffmpeg could not make the film.";
  std::ifstream log(log_);
  for (std::string line; complaint.size() < enough && std::getline(log, line);) {
    complaint += "\n" + printable(line.substr(0, enough));
  }
  throw std::runtime_error(complaint);
}

FilmFile::Scratch::Scratch() : folder(os::path_of(make_temporary_folder("carom-film"))) {}

FilmFile::Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

FilmFile::FilmFile(const std::string& path, double rate)
    : is_gif_(is_gif(path)), file_(path), encoder_(first_pass(rate), scratch_.folder / "log") {}

std::vector<std::string> FilmFile::first_pass(double rate) const {
  std::vector<std::string> words{"-f", "ppm_pipe", "-framerate", fmt::format("{}", rate), "-i", "pipe:0"};
  if (is_gif_) {
    // The best 256 colours are known only at the end. Until then the frames wait on disk, without loss.
    words.insert(words.end(), {"-c:v", "qtrle", scratch_.url("frames.mov"),  //
                               "-vf", "palettegen", "-f", "apng", scratch_.url("palette.png")});
  } else {
    // What every player takes, with its colour space named.
    const std::string filters =
        "scale=out_color_matrix=bt709,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
    words.insert(words.end(), {"-vf", filters, "-pix_fmt", "yuv420p", "-colorspace", "bt709",
                               "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", "-movflags",
                               "+faststart", "-f", "mp4", scratch_.url("film")});
  }
  return words;
}

void FilmFile::add(const Image& frame) {
  encoder_.feed(fmt::format("P6\n{} {}\n255\n", frame.width, frame.height));
  encoder_.feed({reinterpret_cast<const char*>(frame.rgb.data()), frame.rgb.size()});
}

void FilmFile::commit() {
  encoder_.finish();
  if (is_gif_) {
    Ffmpeg({"-i", scratch_.url("frames.mov"), "-f", "png_pipe", "-i", scratch_.url("palette.png"), "-lavfi",
            "paletteuse=dither=none", "-f", "gif", scratch_.url("film")},
           scratch_.folder / "log")
        .finish();
  }
  std::ifstream film(scratch_.folder / "film", std::ios::binary);
  if (film.peek() == EOF) throw std::runtime_error("ffmpeg made no film.");
  std::string block(1 << 16, '\0');
  while (film.read(block.data(), std::streamsize(block.size())).gcount() > 0) {
    file_.stream().write(block.data(), film.gcount());
  }
  file_.commit();
}

}  // namespace carom
