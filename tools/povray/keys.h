// POV-Ray's INI keys. Its switches, and the long options that mean the same, are ways to set them.
#pragma once

#include <string>
#include <string_view>

#include "tools/job/job.h"

namespace wfrt {

// Throws a UsageError for an unknown key or a bad value. `where` is kept with a feature that wfrt lacks.
void set_povray_key(Job& job, std::string_view key, const std::string& value, const SourceLocation& where = {});

// The file that Create_Ini asks for. Its path is empty if there is none to write.
NamedFile ini_to_create(const Job& job, Messages& messages);
std::string keys_as_ini(const Job& job);

}  // namespace wfrt
