// POV-Ray's switches, as the keys that they stand for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wfrt {

struct KeyValue {
  std::string key, value;
};

// `word` is like "+A0.3" or "-Iscene.pov". Throws a UsageError if it is no switch.
std::vector<KeyValue> keys_of_switch(std::string_view word);

// Without its padding, and then without a pair of quotes of either kind.
std::string unquoted(std::string_view text);

}  // namespace wfrt
