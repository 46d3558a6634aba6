// Words and what they stand for. The scanner looks each word up once; after that a token points at its Name, and the
// Name holds its own stack of values, so using an identifier never searches.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "io/pov/language/value.h"

namespace wfrt::pov {

struct Binding {
  Cell cell;
  std::size_t level;  // of its scope; 0 is global
};

struct Name {
  std::string text;
  Keyword keyword = Keyword::none;
  std::vector<Binding> bindings;  // the most local last
  std::string deprecation;        // a warning for its next use

  Value* value() const { return bindings.empty() ? nullptr : bindings.back().cell.get(); }
};

// The scene, an include file or a macro call. The serial tells it from later scopes at the same level.
struct Scope {
  std::size_t level = 0;
  std::uint64_t serial = 0;
};

class Symbols {
 public:
  Symbols();

  static std::uint32_t hash_step(std::uint32_t hash, char c) { return hash * 31 + static_cast<unsigned char>(c); }
  // `hash` is of all the word's characters, by hash_step from zero.
  Name& intern(std::string_view word, std::uint32_t hash) {
    for (std::size_t i = first_slot(hash);; i = (i + 1) & mask_) {
      const Slot& slot = slots_[i];
      if (!slot.name) return add(word, hash);
      if (slot.hash == hash && slot.name->text == word) return *slot.name;
    }
  }
  Name& intern(std::string_view word);
  // The keyword or declared identifier that `word` is most likely a slip for; empty if none is near.
  std::string_view nearest(std::string_view word) const;

  void enter_scope();
  void leave_scope();
  Scope local_scope() const { return {level_, scopes_[level_].serial}; }
  // Where #declare puts a value: with the name's most local binding, or else in the global scope.
  Scope declaring_scope(const Name& name) const;
  // Does nothing if the scope has ended.
  void assign(Name& name, Scope scope, Value&& value);
  // Makes the name stand for the cell in the local scope.
  void bind(Name& name, Cell cell);

 private:
  struct Slot {
    Name* name = nullptr;
    std::uint32_t hash = 0;
  };
  struct Locals {
    std::vector<Name*> names;
    std::uint64_t serial = 0;
  };

  std::size_t first_slot(std::uint32_t hash) const { return (hash * 0x9E3779B97F4A7C15U >> 32) & mask_; }
  Name& add(std::string_view word, std::uint32_t hash);
  void insert_slot(Slot slot);

  std::deque<Name> names_;
  std::size_t mask_ = 4095;
  std::vector<Slot> slots_;
  std::vector<Locals> scopes_{1};  // those past level_ keep their memory for the next call
  std::size_t level_ = 0;
  std::uint64_t scopes_entered_ = 0;
};

}  // namespace wfrt::pov
