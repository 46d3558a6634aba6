// Recognises the language of POV-Ray 3.8, to tell its users why their scene is refused.
#pragma once

#include <string>
#include <string_view>

namespace wfrt::pov {

// The text of an error.
std::string needs_newer_version(std::string_view feature, double version = 3.8);

// Whether POV-Ray 3.8 has a meaning for the word: anywhere, or in the block of this name.
bool is_newer_word(std::string_view word, std::string_view block = {});

}  // namespace wfrt::pov
