#pragma once

#include "io/base/read_context.h"

namespace wfrt::pov {

struct SceneInProgress;  // see inserts.h

// Is offered each undeclared name that stands where a statement should. Returns whether it has carried it out.
using InsertHandler = std::function<bool(const std::string& name, const SceneInProgress&)>;

// Reads `file`, or `text` in its place.
Scene read_pov(const std::filesystem::path& file, std::optional<std::string> text, ReadContext& context,
               const InsertHandler& inserts = {});

}  // namespace wfrt::pov
