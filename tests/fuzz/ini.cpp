#include "tests/fuzz/fuzz.h"
#include "tools/povray/arguments.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return wfrt::fuzz(data, size, [](const std::string& text) {
    wfrt::Job job;
    wfrt::PovrayArguments arguments(job, false);
    arguments.apply_ini_text(text, "job.ini", text.size() % 4 == 0 ? "low" : "");
    arguments.finish();
  });
}
