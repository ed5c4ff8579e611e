#include "orders.hpp"

#include <exception>
#include <map>
#include <new>

#include "carom/version.hpp"
#include "parallel/tile.hpp"
#include "wire.hpp"

namespace carom::mpi {
namespace {

std::map<std::string, void (*)(Message&)>& orders() {
  static std::map<std::string, void (*)(Message&)> all;
  return all;
}

}  // namespace

void register_order(const std::string& name, void (*work)(Message&)) { orders().emplace(name, work); }

void announce(const std::string& name, const Message& arguments) {
  std::string bytes = Message().put(name).bytes() + arguments.bytes();
  broadcast(bytes);
}

void abort_for_exception() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    abort("out of memory.");
  } catch (const std::exception& error) {
    abort(error.what());
  }
}

void obey() {
  try {
    for (std::string bytes; broadcast(bytes), !bytes.empty();) {
      Message message(bytes);
      orders().at(message.next<std::string>())(message);
    }
  } catch (...) {
    abort_for_exception();
  }
}

void dismiss_ranks() {
  std::string nothing;
  broadcast(nothing);
}

// Records and tallies travel as their bytes.
void require_one_program() {
  const std::string mine =
      Message().put(std::string(version), sizeof(Columns::Values), sizeof(WindowTally)).bytes();
  std::string first = mine;
  broadcast(first);
  if (first != mine) abort("the ranks run different builds of carom-mpi.");
}

}  // namespace carom::mpi
