// User functions as bytecode. The reader and the stages run the same programs.
#pragma once

#include "core/base/tables.h"
#include "core/math/spline.h"
#include "core/math/vector.h"

namespace wfrt {

enum class Opcode : std::uint8_t;  // core/function/opcode.h

// One step of a register machine: to = op(a, b, c), or op(a, constant).
struct alignas(16) Instruction {
  Opcode op{};
  std::uint8_t to = 0, a = 0, b = 0, c = 0;
  std::uint8_t which = 0;      // among the functions that share an opcode
  std::uint16_t resource = 0;  // an entry of the program's resources
  double constant = 0;
};

struct FunctionProgram {
  Index first_instruction = 0;
  Index first_resource = 0;
  std::uint64_t serial = 0;  // of the model that it was made from
};

struct SplineRecord {
  Range knots;
  SplineKind kind{};
};

template <template <class> class Array>
struct FunctionTables {
  Array<FunctionProgram> programs;
  Array<Instruction> code;
  Array<Index> resources;  // pigments, patterns and splines
  Array<SplineRecord> splines;
  Array<SplineKnot> knots;

  static auto arrays(auto& t) { return std::tie(t.programs, t.code, t.resources, t.splines, t.knots); }
};

}  // namespace wfrt
