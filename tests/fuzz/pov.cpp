#include <random>

#include "io/read.h"
#include "tests/fuzz/fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return wfrt::fuzz(data, size, [](const std::string& text) {
    wfrt::ReadContext context;
    context.options.deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
    context.options.dialect = text.size() % 8 == 0 ? wfrt::Dialect::cpe473 : wfrt::Dialect::povray;
    context.diagnostics.lenient = true;
    wfrt::read_pov_text(text, "scene.pov", context);
  });
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

// Changes of bytes mostly end in a syntax error. So every other change puts an awkward number in place of a number.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  const char* const awkward[] = {"0",      "-1",  "1",     "2",          "1e-9", "1e-40",
                                 "1e-300", "256", "65536", "2147483647", "-3e9", "1e30"};
  std::minstd_rand random(seed);
  std::string text(data, data + size);
  const std::size_t first = text.find_first_of("0123456789", random() % (size + 1));
  if (random() % 2 == 0 || first == std::string::npos) return LLVMFuzzerMutate(data, size, max_size);
  text.replace(first, text.find_first_not_of("0123456789.", first) - first, awkward[random() % std::size(awkward)]);
  return text.copy(reinterpret_cast<char*>(data), max_size);
}
