#include "fuzz.h"
#include "io/read.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return wfrt::fuzz(data, size, [](const std::string& text) {
    wfrt::ReadContext context;
    context.options.deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
    context.options.dialect = text.size() % 8 == 0 ? wfrt::Dialect::cpe473 : wfrt::Dialect::povray;
    context.diagnostics.lenient = true;
    wfrt::read_pov_text(text, "scene.pov", context);
  });
}
