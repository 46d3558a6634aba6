#include "io/image/image.h"

#include <fstream>

#include "tests/fuzz/fuzz.h"

// The formats that wfrt unpacks itself, in whole or in part. The others would only test OpenImageIO.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return wfrt::fuzz(data, size, [](const std::string& bytes) {
    if (!bytes.starts_with("BM") && !bytes.starts_with("GIF8") && !bytes.starts_with("II")) return;
    std::ofstream("image", std::ios::binary) << bytes;
    const auto image = wfrt::read_image("image", {});
    image->value(image->width - 1, image->height - 1, 2);
  });
}
