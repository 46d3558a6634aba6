// The values that an identifier can stand for.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "io/pov/language/compiled_expression.h"
#include "io/pov/language/parser.h"

namespace wfrt {
struct Spline;
}

namespace wfrt::pov {

class ValueArray;
struct DataFile;

struct TokenList {
  std::vector<Token> tokens;  // the last is of kind `end`
  CompiledExpressions expressions;
};
using StoredTokens = std::shared_ptr<TokenList>;

struct Macro {
  std::vector<Name*> parameters;
  StoredTokens body;  // with its #end
};

using ArrayRef = std::shared_ptr<ValueArray>;
using SplineRef = std::shared_ptr<const Spline>;
using TransformRef = std::shared_ptr<const Affine3d>;
using MacroRef = std::shared_ptr<Macro>;
using DataFileRef = std::shared_ptr<DataFile>;

struct Value {
  std::variant<std::monostate, Numbers, std::string, Declared, TransformRef, SplineRef, FunctionRef, ArrayRef, MacroRef,
               DataFileRef>
      held;

  bool empty() const { return held.index() == 0; }
  template <class T>
  const T* as() const {
    return std::get_if<T>(&held);
  }
};

// A variable. A macro's parameter shares the cell of an identifier that is passed alone.
using Cell = std::shared_ptr<Value>;

// "a float", "a pigment" ...
std::string describe(const Value& value);

// A subscript is cut to a whole number, with room for rounding.
inline constexpr double subscript_slack = 1e-8;
inline bool is_within_array(double subscript, std::size_t size) {
  return subscript + subscript_slack > -1 && subscript + subscript_slack < static_cast<double>(size);
}
inline std::size_t array_index(double subscript) { return static_cast<std::int64_t>(subscript + subscript_slack); }

// Elements take memory only once one near them is set, so a size in a file allocates next to nothing.
class ValueArray {
 public:
  // `stored` counts the elements that all arrays hold memory for.
  ValueArray(std::vector<std::size_t> sizes, std::size_t& stored);
  ~ValueArray();
  ValueArray(const ValueArray&) = delete;
  ValueArray& operator=(const ValueArray&) = delete;

  const std::vector<std::size_t>& sizes() const { return sizes_; }
  // Null if the element is not set.
  Value* find(std::size_t index) const {
    if (index / page_size >= pages_.size() || pages_[index / page_size].empty()) return nullptr;
    Value& element = pages_[index / page_size][index % page_size];
    return element.empty() ? nullptr : &element;
  }
  // Null if the arrays are full.
  Value* make_room(std::size_t index);
  // Null if the arrays are full or nest too deep.
  ArrayRef copy(int depth = 1) const;

 private:
  static constexpr std::size_t page_size = 1024;

  std::vector<std::size_t> sizes_;
  std::size_t count_ = 1;
  mutable std::vector<std::vector<Value>> pages_;
  std::size_t& stored_;
};

}  // namespace wfrt::pov
