// Items of a block that are a keyword and one value.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "io/pov/language/parser.h"

namespace wfrt::pov {

// If one of the keywords is next, stores the number after it.
inline bool accept_numbers(Parser& parser, std::initializer_list<std::pair<Keyword, float*>> items) {
  for (const auto& [word, value] : items) {
    if (!parser.accept(word)) continue;
    *value = static_cast<float>(parser.number());
    return true;
  }
  return false;
}

// The whole number after a keyword.
inline int parse_within(Parser& parser, Keyword word, int least, int most) {
  const Position position = parser.position();
  const int value = parser.integer();
  if (value < least || value > most) {
    parser.fail(position,
                std::string(spelling(word)) + " must be from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return value;
}

inline bool accept_vectors(Parser& parser, std::initializer_list<std::pair<Keyword, Vec3d*>> items) {
  for (const auto& [word, value] : items) {
    if (!parser.accept(word)) continue;
    *value = parser.vector3();
    return true;
  }
  return false;
}

// For items that only tune POV-Ray's own methods: takes the keyword and the values that follow it.
inline bool accept_ignored(Parser& parser, std::initializer_list<Keyword> words) {
  if (std::find(words.begin(), words.end(), parser.keyword()) == words.end()) return false;
  parser.next();
  for (; parser.at_expression(); parser.comma()) parser.numbers();
  return true;
}

}  // namespace wfrt::pov
