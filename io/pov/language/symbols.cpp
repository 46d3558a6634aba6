#include "io/pov/language/symbols.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace wfrt::pov {
namespace {

// Twice the number of letters to add, drop, change or swap with a neighbour; a change of case counts one.
std::size_t spelling_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  for (std::size_t j = 0; j <= b.size(); ++j) row[j] = 2 * j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older = std::exchange(old, row);
    row[0] = 2 * i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : std::tolower(a[i - 1]) == std::tolower(b[j - 1]) ? 1 : 2;
      row[j] = std::min({old[j] + 2, row[j - 1] + 2, old[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 2);
    }
  }
  return row.back();
}

}  // namespace

Symbols::Symbols() : slots_(mask_ + 1) {
  for (auto i = 1; i < static_cast<int>(Keyword::past_last); ++i)
    intern(spelling(static_cast<Keyword>(i))).keyword = static_cast<Keyword>(i);
  intern("colour").keyword = Keyword::color;
  intern("colour_map").keyword = Keyword::color_map;
  intern("fade_colour").keyword = Keyword::fade_color;
  intern("quick_colour").keyword = Keyword::quick_color;
  intern("use_colour").keyword = Keyword::use_color;
}

Name& Symbols::intern(std::string_view word) {
  return intern(word, std::accumulate(word.begin(), word.end(), std::uint32_t{0}, hash_step));
}

void Symbols::insert_slot(Slot slot) {
  std::size_t i = first_slot(slot.hash);
  while (slots_[i].name) i = (i + 1) & mask_;
  slots_[i] = slot;
}

Name& Symbols::add(std::string_view word, std::uint32_t hash) {
  if (names_.size() > mask_ / 3) {
    mask_ = 2 * mask_ + 1;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(mask_ + 1)))
      if (slot.name) insert_slot(slot);
  }
  names_.push_back({std::string(word)});
  insert_slot({&names_.back(), hash});
  return names_.back();
}

std::string_view Symbols::nearest(std::string_view word) const {
  constexpr std::size_t longest = 64;
  if (word.size() < 3 || word.size() > longest) return {};
  std::string_view best;
  std::size_t least = word.size() < 6 ? 3 : 5;
  for (const Name& name : names_) {
    const bool known = name.keyword != Keyword::none || name.value();
    if (!known || name.text == word || name.text.size() > word.size() + 2) continue;
    const std::size_t distance = spelling_distance(word, name.text);
    if (distance >= least) continue;
    least = distance;
    best = name.text;
  }
  return best;
}

void Symbols::enter_scope() {
  if (++level_ == scopes_.size()) scopes_.emplace_back();
  scopes_[level_].serial = ++scopes_entered_;
}

void Symbols::leave_scope() {
  for (Name* name : scopes_[level_].names)
    if (!name->bindings.empty() && name->bindings.back().level == level_) name->bindings.pop_back();
  scopes_[level_--].names.clear();
}

Scope Symbols::declaring_scope(const Name& name) const {
  const std::size_t level = name.bindings.empty() ? 0 : name.bindings.back().level;
  return {level, scopes_[level].serial};
}

// The value may have come from a macro that is still open, so the scope need not be the innermost.
void Symbols::assign(Name& name, Scope scope, Value&& value) {
  if (scope.level > level_ || scopes_[scope.level].serial != scope.serial) return;
  auto above = name.bindings.end();
  while (above != name.bindings.begin() && above[-1].level > scope.level) --above;
  if (above != name.bindings.begin() && above[-1].level == scope.level) {
    *above[-1].cell = std::move(value);
    return;
  }
  name.bindings.insert(above, {std::make_shared<Value>(std::move(value)), scope.level});
  if (scope.level > 0) scopes_[scope.level].names.push_back(&name);
}

void Symbols::bind(Name& name, Cell cell) {
  if (!name.bindings.empty() && name.bindings.back().level == level_) name.bindings.pop_back();
  name.bindings.push_back({std::move(cell), level_});
  scopes_[level_].names.push_back(&name);
}

}  // namespace wfrt::pov
