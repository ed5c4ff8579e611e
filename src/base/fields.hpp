// Each struct that is saved, sent, copied or summed lists its fields once, and all of those walk the list.
#pragma once

#include <cstddef>
#include <tuple>
#include <utility>

namespace carom {

// Specialised as a tuple with an entry for each member, which has at least a `member` pointer.
template <class Struct>
inline constexpr std::nullptr_t fields_of = nullptr;

// Stands for an initialiser of any member, in order to count the members.
struct Anything {
  template <class Type>
  operator Type() const;
};

// An aggregate takes as many initialisers as it has members, and no more.
template <class Struct, std::size_t... each>
constexpr bool takes(std::index_sequence<each...> /*initialisers*/) {
  return requires { Struct{(void(each), Anything{})...}; };
}

template <class Struct, std::size_t count>
inline constexpr bool has_at_most = !takes<Struct>(std::make_index_sequence<count + 1>());

template <class Struct, class Visit>
void for_each_field(Visit visit) {
  static_assert(has_at_most<Struct, std::tuple_size_v<decltype(fields_of<Struct>)>>,
                "A member of this struct is missing from its fields_of.");
  std::apply([&](const auto&... field) { (visit(field), ...); }, fields_of<Struct>);
}

// For std::visit, which then refuses to compile if an alternative has no case.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace carom
