#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wavefront/backend.h"

namespace wfrt {

// The targets of core/base/lanes.h.
enum class InstructionSet { scalar, avx2, avx512 };

// As WFRT_INSTRUCTION_SET spells it.
const char* name_of(InstructionSet set);

// Those that this build has and this processor runs, the narrowest first.
std::vector<InstructionSet> instruction_sets();

// By default the widest instruction sets are used, or for wfrt the one that WFRT_INSTRUCTION_SET names.
struct CpuChoices {
  std::optional<InstructionSet> instruction_set;
  std::string embree_isa;  // the widest that Embree may use, such as "sse2"
};

std::unique_ptr<Backend> make_cpu_backend(const CpuChoices& choices = {});

}  // namespace wfrt
