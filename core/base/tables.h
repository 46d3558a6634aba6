// A set of tables is declared once, as a template over its storage: Vector where it is built, Span where it is read.
// Its arrays() ties the members together, so that generic code can view or upload them all.
#pragma once

#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/portable.h"

namespace wfrt {

template <class T>
using Vector = std::vector<T>;

template <class T>
struct Span {
  const T* items = nullptr;
  Index count = 0;

  WFRT_HD const T& operator[](Index i) const { return items[i]; }
  WFRT_HD const T* data() const { return items; }
  WFRT_HD const T* begin() const { return items; }
  WFRT_HD const T* end() const { return items + count; }
  WFRT_HD Index size() const { return count; }
  WFRT_HD bool empty() const { return count == 0; }
};

template <class T>
Span<T> span_of(const Vector<T>& items) {
  return {items.data(), static_cast<Index>(items.size())};
}

template <class T>
Index append(Vector<T>& table, const T& record) {
  table.push_back(record);
  return static_cast<Index>(table.size() - 1);
}

// Views `tables`; `place` turns each Vector into a Span, perhaps of a copy on a device.
template <template <template <class> class> class Tables, class Place>
Tables<Span> view_of(const Tables<Vector>& tables, Place&& place) {
  Tables<Span> view;
  auto spans = Tables<Span>::arrays(view);
  const auto vectors = Tables<Vector>::arrays(tables);
  [&]<std::size_t... i>(std::index_sequence<i...>) { ((std::get<i>(spans) = place(std::get<i>(vectors))), ...); }
  (std::make_index_sequence<std::tuple_size_v<decltype(spans)>>{});
  return view;
}

template <template <template <class> class> class Tables>
Tables<Span> view_of(const Tables<Vector>& tables) {
  return view_of(tables, [](const auto& items) { return span_of(items); });
}

}  // namespace wfrt
