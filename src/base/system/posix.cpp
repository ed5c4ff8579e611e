#include <fcntl.h>
#include <iconv.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <limits>
#include <memory>
#include <system_error>
#include <utility>

#include "base/system/system.hpp"

extern char** environ;

namespace carom::os {
namespace {

bool sync_descriptor(int descriptor) {
#ifdef __APPLE__
  // There fsync() leaves the bytes in the drive's cache. Not every file system knows the stronger request.
  if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
  return fsync(descriptor) == 0;
}

// Returns 0, or the cause of the failure.
int spawn(pid_t& process, std::vector<std::string>& words, int input, const std::filesystem::path& log) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int cause = posix_spawnp(&process, pointers[0], &files, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return cause;
}

}  // namespace

std::FILE* open(const std::filesystem::path& path, Opening opening) {
  constexpr std::array<std::pair<int, const char*>, 5> modes{{{O_RDONLY, "r"},
                                                              {O_WRONLY | O_CREAT | O_APPEND, "a"},
                                                              {O_WRONLY | O_CREAT | O_EXCL, "w"},
                                                              {O_WRONLY | O_CREAT | O_TRUNC, "w"},
                                                              {O_RDWR, "r+"}}};
  const auto [flags, mode] = modes[static_cast<std::size_t>(opening)];
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
  return descriptor < 0 ? nullptr : fdopen(descriptor, mode);
}

bool is_writable(const std::filesystem::path& path) {
  std::error_code absent;
  return access(path.c_str(), std::filesystem::is_directory(path, absent) ? W_OK | X_OK : W_OK) == 0;
}

bool is_out_of_room(int cause) { return cause == ENOSPC || cause == EDQUOT; }
bool seek(std::FILE* file, std::uint64_t offset) { return fseeko(file, off_t(offset), SEEK_SET) == 0; }
std::uint64_t tell(std::FILE* file) { return ftello(file); }
bool make_durable(std::FILE* file) { return sync_descriptor(fileno(file)); }

bool rename(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) return false;
  if (const int folder = ::open(to.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
    sync_descriptor(folder);
    close(folder);
  }
  return true;
}

bool make_private_folder(const std::filesystem::path& path) { return mkdir(path.c_str(), 0700) == 0; }

std::string_view map(std::FILE* file) {
  struct stat status {};
  if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  const auto size = std::size_t(status.st_size);
  void* const bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  return bytes == MAP_FAILED ? std::string_view() : std::string_view(static_cast<const char*>(bytes), size);
}

void release([[maybe_unused]] std::string_view mapped) {
#ifndef __EMSCRIPTEN__
  madvise(const_cast<char*>(mapped.data()), mapped.size(), MADV_DONTNEED);
#endif
}

// A page maps no file, and its engine must not import the call.
void unmap([[maybe_unused]] std::string_view mapped) {
#ifndef __EMSCRIPTEN__
  munmap(const_cast<char*>(mapped.data()), mapped.size());
#endif
}

std::optional<Decoded> decode(std::string_view bytes, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, decltype(&iconv_close)> converter(opened,
                                                                                          iconv_close);
  Decoded decoded;
  char* unread = const_cast<char*>(bytes.data());
  for (std::size_t left = bytes.size(); left > 0 && decoded.is_whole;) {
    std::array<char, 4096> block{};
    char* end = block.data();
    std::size_t room = block.size();
    decoded.is_whole = iconv(opened, &unread, &left, &end, &room) != std::size_t(-1) || errno == E2BIG;
    decoded.text.append(block.data(), end);
  }
  return decoded;
}

double installed_memory() {
  const double bytes = double(sysconf(_SC_PHYS_PAGES)) * double(sysconf(_SC_PAGESIZE));
  return bytes > 0 ? bytes : std::numeric_limits<double>::infinity();
}

double address_space() {
  rlimit addresses{RLIM_INFINITY, RLIM_INFINITY};
#ifndef __EMSCRIPTEN__
  getrlimit(RLIMIT_AS, &addresses);
#endif
  return double(addresses.rlim_cur);
}

unsigned process_number() { return getpid(); }

Child::Child(std::vector<std::string> words, const std::filesystem::path& log) {
  // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot start " + words[0]);
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  pid_t process = 0;
  const int cause = spawn(process, words, ends[0], log);
  close(ends[0]);
  if (cause != 0) {
    close(ends[1]);
    throw std::system_error(cause, std::generic_category(), "cannot start " + words[0]);
  }
  input_ = ends[1];
  process_ = process;
}

Child::~Child() {
  if (process_ == 0) return;
  kill(pid_t(process_), SIGKILL);
  ends_well();
}

bool Child::feed(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send(int(input_), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

bool Child::ends_well() {
  close(int(input_));
  int status = 0;
  while (waitpid(pid_t(process_), &status, 0) < 0 && errno == EINTR) {
  }
  process_ = 0;
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace carom::os
