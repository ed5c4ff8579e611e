#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "base/archive.hpp"
#include "base/files/output_file.hpp"

namespace carom {

// A file that an Observer writes as the run goes, and that a resumed run continues. The observer passes it
// to its archive along with its own fields, and opens it in start():
//
//   void start(…) override { if (file_.open()) write_header(file_.stream()); }
//   void transfer(Archive& archive) override { archive(file_, frames_written_); }
//   void finish(…) override { file_.close(); }
//
// A failed write, as on a full disk, throws std::system_error naming the file.
class GrowingFile : private std::streambuf {
 public:
  // A new file can stay hidden until close(), as an OutputFile does, but then a kill loses it.
  enum class Appear : std::uint8_t { at_once, when_closed };

  // Touches nothing yet.
  explicit GrowingFile(std::string path, Appear appear = Appear::at_once);
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;
  ~GrowingFile() override;

  // Saving syncs the file and notes its length. Restoring throws InputError unless those bytes are there.
  void transfer(Archive& archive);
  // Starts an empty file and returns true; or, once restored, cuts off what came after the saving.
  bool open();
  // Appends. Flush it after each frame that should outlast a kill.
  std::ostream& stream() { return stream_; }
  // Replaces bytes already written, such as an index. A restored observer
  // must put back what it may have replaced after the saving.
  void overwrite(std::uint64_t offset, std::string_view bytes);
  // Not for a device or a pipe.
  void let_append(const Appender& append);
  [[nodiscard]] std::uint64_t size() const { return size_; }
  // The path's last part, for SavedObserver::saved_name(): a job may be moved to another folder.
  [[nodiscard]] std::string name() const;
  void close();

 private:
  static constexpr std::size_t tail_size = 64;

  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;
  int sync() override;
  void make_durable();
  [[nodiscard]] bool holds_what_was_written() const;
  [[nodiscard]] std::string read_tail(std::size_t count) const;

  std::string path_;
  Appear appear_;
  std::FILE* file_ = nullptr;
  std::optional<OutputFile> hidden_;  // in place of file_
  std::uint64_t size_ = 0;
  std::string tail_;  // the last bytes, by which the file is known again, unless they may be overwritten
  bool overwritten_ = false;
  bool restored_ = false;
  std::ostream stream_{this};
};

}  // namespace carom
