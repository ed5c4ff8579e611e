#include "rank_disks.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <numeric>
#include <system_error>

#include "base/archive.hpp"
#include "orders.hpp"
#include "wire.hpp"

namespace carom::mpi {
namespace {

constexpr std::uint64_t block_size = 4096;

std::vector<DiskRecord> in_order(const std::vector<std::vector<DiskRecord>>& lists) {
  std::vector<DiskRecord> all;
  for (const std::vector<DiskRecord>& list : lists) {
    const auto added = all.insert(all.end(), list.begin(), list.end());
    std::inplace_merge(all.begin(), added, all.end(),
                       [](const DiskRecord& a, const DiskRecord& b) { return a.index < b.index; });
  }
  return all;
}

// Records the first failure and goes on, so that its rank keeps step with the others.
class SharedFile {
 public:
  explicit SharedFile(const std::string& path)
      : file_(open(path.c_str(), O_WRONLY | O_CLOEXEC)), error_(file_ < 0 ? errno : 0) {}

  void write(std::string_view bytes, std::uint64_t offset) {
    while (!bytes.empty() && error_ == 0) {
      const ssize_t written = pwrite(file_, bytes.data(), bytes.size(), off_t(offset));
      if (written < 0) error_ = errno;
      bytes.remove_prefix(std::max<ssize_t>(written, 0));
      offset += written;
    }
  }

  // Returns an errno, or 0.
  int finish() {
    if (error_ == 0 && fsync(file_) != 0) error_ = errno;
    if (file_ >= 0) close(file_);
    return error_;
  }

 private:
  int file_;
  int error_;
};

// In each round every rank is sent one block, encodes it, and writes it after those of the lower ranks.
// Returns the bytes written by all, and the highest errno.
std::pair<std::uint64_t, int> write_in_turns(ShareNumber number, const std::string& globals,
                                             const std::string& task, const std::string& request,
                                             const std::string& path, std::uint64_t start,
                                             std::uint32_t first, std::uint32_t end) {
  const Subset& home = share_with_globals(number, globals).home;
  const Task encode = task_named(task);
  SharedFile file(path);
  Subset block(empty_part_of(home.state));
  block.state.appearances = home.state.appearances;
  std::uint64_t offset = start;
  for (std::uint64_t next = first; next < end;) {
    std::vector<std::vector<DiskRecord>> outgoing(size());
    for (std::vector<DiskRecord>& records : outgoing) {
      records = records_between(home, next, next + block_size);
      next += block_size;
    }
    block.clear();
    for (const DiskRecord& record : in_order(exchange(outgoing))) block.add(record);
    std::string bytes;
    if (block.state.size() > 0) encode(request, block.state, block.index(0), bytes);
    const std::vector<std::uint64_t> lengths = gather(std::uint64_t{bytes.size()});
    file.write(bytes, std::accumulate(lengths.begin(), lengths.begin() + rank(), offset));
    offset = std::accumulate(lengths.begin(), lengths.end(), offset);
  }
  const std::vector<int> errors = gather(file.finish());
  return {offset - start, *std::max_element(errors.begin(), errors.end())};
}

// Each appearance is its kind and its colour.
void set_appearances(ShareNumber number, const std::vector<std::vector<std::string>>& appearances) {
  std::vector<Appearance>& known = share_numbered(number).home.state.appearances;
  known.clear();
  for (const std::vector<std::string>& appearance : appearances)
    known.push_back({appearance[0], appearance[1]});
}

std::vector<std::string> do_task(ShareNumber number, const std::string& globals, const std::string& task,
                                 const std::string& request) {
  std::string answer;
  task_named(task)(request, share_with_globals(number, globals).home.state, 0, answer);
  return report(std::move(answer));
}

std::vector<DiskRecord> fetch_block(ShareNumber number, std::uint64_t first) {
  return in_order(report(records_between(share_numbered(number).home, first, first + block_size)));
}

}  // namespace

RankDisks::RankDisks(ShareNumber number, std::uint32_t disks, const std::vector<Appearance>& appearances)
    : number_(number), disks_(disks) {
  std::vector<std::vector<std::string>> texts;
  texts.reserve(appearances.size());
  for (const auto& [kind, color] : appearances) texts.push_back({kind, color});
  Order<set_appearances>::give(number_, texts);
}

RankDisks::~RankDisks() { Order<drop_share>::give(number_); }

std::vector<std::string> RankDisks::ask(const State& whole, std::string_view task, std::string_view request) {
  forget_fetched();
  return Order<do_task>::give(number_, globals_json(whole), std::string(task), std::string(request));
}

DiskRecord RankDisks::record(std::uint32_t index) {
  const std::uint64_t first = index - index % block_size;
  if (!fetched_.empty() && fetched_[0].index == first) return fetched_[index - first];
  fetched_ = Order<fetch_block>::give(number_, first);
  const auto are_twins = [](const DiskRecord& a, const DiskRecord& b) { return a.index == b.index; };
  Archive("").require(fetched_.size() == std::min(block_size, disks_ - first) &&
                          std::adjacent_find(fetched_.begin(), fetched_.end(), are_twins) == fetched_.end(),
                      "the disks");
  return fetched_[index - first];
}

std::uint64_t RankDisks::write(const State& whole, std::string_view task, std::string_view request,
                               std::uint32_t first, const std::string& path, std::uint64_t offset) {
  const auto [bytes, error] = Order<write_in_turns>::give(number_, globals_json(whole), std::string(task),
                                                          std::string(request), path, offset, first, disks_);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot write " + path);
  return bytes;
}

}  // namespace carom::mpi
