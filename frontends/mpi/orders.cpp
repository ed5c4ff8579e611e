#include "orders.hpp"

#include <exception>
#include <map>
#include <new>

#include "carom/version.hpp"
#include "parallel/tile.hpp"

namespace carom::mpi {
namespace {

std::map<std::string, void (*)(Packet&)>& orders() {
  static std::map<std::string, void (*)(Packet&)> all;
  return all;
}

}  // namespace

std::string register_order(const std::string& name, void (*carry_out)(Packet&)) {
  return orders().emplace(name, carry_out).first->first;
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
      Packet packet{bytes};
      orders().at(packet.take<std::string>())(packet);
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
      Packet().put(std::string(version)).put(sizeof(Columns::Values)).put(sizeof(WindowTally)).bytes;
  std::string first = mine;
  broadcast(first);
  if (first != mine) abort("the ranks run different builds of carom-mpi.");
}

}  // namespace carom::mpi
