#include "output/pictures/ffmpeg.hpp"

#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "base/text.hpp"

namespace carom {

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, std::filesystem::path log) : log_(std::move(log)) {
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error"});
  try {
    child_.emplace(std::move(arguments), log_);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
    throw std::runtime_error(
        "films need the program ffmpeg, which is not on the PATH. Install it (apt install ffmpeg, brew "
        "install "
        "ffmpeg, winget install ffmpeg), or make a .png or .svg picture.");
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

}  // namespace carom
