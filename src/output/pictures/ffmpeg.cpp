#include "output/pictures/ffmpeg.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "carom/text.hpp"

extern char** environ;

namespace carom {
namespace {

// Returns 0, or the cause of the failure.
int spawn(pid_t& process, std::vector<std::string>& words, int input, const std::filesystem::path& log) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
  // In a process group of its own it does not get Ctrl-C, which is the caller's to answer.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int cause = posix_spawnp(&process, pointers[0], &files, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return cause;
}

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, std::filesystem::path log) : log_(std::move(log)) {
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error"});
  // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start ffmpeg");
  }
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  const int cause = spawn(process_, arguments, ends[0], log_);
  close(ends[0]);
  input_ = ends[1];
  if (cause == 0) return;
  close(input_);
  if (cause != ENOENT) throw std::system_error(cause, std::generic_category(), "cannot start ffmpeg");
  throw std::runtime_error(
      "films need the program ffmpeg, which is not on the PATH. Install it (apt install ffmpeg, brew install "
      "ffmpeg), or make a .png or .svg picture.");
}

Ffmpeg::~Ffmpeg() {
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  ends_well();
}

void Ffmpeg::feed(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (errno != EINTR) {
      ends_well();
      fail();
    }
  }
}

void Ffmpeg::finish() {
  if (!ends_well()) fail();
}

bool Ffmpeg::ends_well() {
  close(input_);
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  process_ = 0;
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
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
