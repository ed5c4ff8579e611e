#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

// One run of the program ffmpeg, with no shell between. Every failure throws std::runtime_error.
class Ffmpeg {
 public:
  // Its complaints go to the file `log`, and from there into the exception.
  Ffmpeg(std::vector<std::string> arguments, std::filesystem::path log);
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  // Kills it, unless it has finished.
  ~Ffmpeg();

  // To its standard input.
  void feed(std::string_view bytes);
  // Ends the input and waits.
  void finish();

 private:
  bool ends_well();
  [[noreturn]] void fail() const;

  std::filesystem::path log_;
  int input_ = -1;
  pid_t process_ = 0;
};

}  // namespace carom
