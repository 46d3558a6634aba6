#include "io/pov/language/keywords.h"

#include <array>

namespace wfrt::pov {

std::string_view spelling(Keyword keyword) {
#define WFRT_POV_SPELLING(word) #word,
  static constexpr std::array<std::string_view, static_cast<std::size_t>(Keyword::past_last)> spellings{
      "", WFRT_POV_KEYWORDS(WFRT_POV_SPELLING, WFRT_POV_SPELLING)};
#undef WFRT_POV_SPELLING
  return spellings[static_cast<std::size_t>(keyword)];
}

}  // namespace wfrt::pov
