#include "io/pov/language/value.h"

#include <algorithm>

#include "io/pov/language/limits.h"

namespace wfrt::pov {

std::string describe(const Value& value) {
  if (const auto* numbers = value.as<Numbers>())
    return numbers->size == 1 ? "a float" : numbers->size == 5 ? "a colour" : "a vector";
  if (const auto* declared = value.as<Declared>()) {
    const std::string kind(spelling(declared->kind));
    return (kind.find_first_of("aeiou") == 0 ? "an " : "a ") + kind;
  }
  if (value.as<std::string>()) return "a string";
  if (value.as<TransformRef>()) return "a transform";
  if (value.as<SplineRef>()) return "a spline";
  if (value.as<FunctionRef>()) return "a function";
  if (value.as<ArrayRef>()) return "an array";
  if (value.as<MacroRef>()) return "a macro";
  return value.as<DataFileRef>() ? "a file" : "nothing";
}

ValueArray::ValueArray(std::vector<std::size_t> sizes, std::size_t& stored)
    : sizes_(std::move(sizes)), stored_(stored) {
  for (const std::size_t size : sizes_) count_ *= size;
}

ValueArray::~ValueArray() {
  stored_ -= pages_.size();
  for (const std::vector<Value>& page : pages_) stored_ -= page.size();
}

Value* ValueArray::make_room(std::size_t index) {
  const std::size_t number = index / page_size;
  if (number >= pages_.size()) {
    stored_ += number + 1 - pages_.size();
    pages_.resize(number + 1);
  }
  std::vector<Value>& page = pages_[number];
  if (page.empty()) {
    if (stored_ > max_stored_elements) return nullptr;
    page.resize(std::min(page_size, count_ - number * page_size));
    stored_ += page.size();
  }
  return &page[index % page_size];
}

ArrayRef ValueArray::copy(int depth) const {
  if (depth > max_array_depth) return nullptr;
  auto result = std::make_shared<ValueArray>(sizes_, stored_);
  for (std::size_t number = 0; number < pages_.size(); ++number) {
    if (pages_[number].empty()) continue;
    if (!result->make_room(number * page_size)) return nullptr;
    result->pages_[number] = pages_[number];
    for (Value& element : result->pages_[number]) {
      auto* inner = std::get_if<ArrayRef>(&element.held);
      if (!inner) continue;
      *inner = (*inner)->copy(depth + 1);
      if (!*inner) return nullptr;
    }
  }
  return result;
}

}  // namespace wfrt::pov
