#pragma once

#include "core/texture/records.h"

namespace wfrt {

// The tables that make the noise equal to POV-Ray's.
void fill_noise_tables(NoiseTables& tables);

}  // namespace wfrt
