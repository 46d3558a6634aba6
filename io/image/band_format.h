// A file format, as the picture writer sees it: the picture arrives in bands of whole rows.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "io/image/output_file.h"
#include "io/image/picture_writer.h"

namespace wfrt {

struct Band {
  int first_row = 0, rows = 0;
  std::vector<std::uint8_t> bytes;  // a PixelEncoder's samples, until the band is packed
  std::uint32_t checksum = 0;       // the format's own
};

class BandFormat {
 public:
  virtual ~BandFormat() = default;
  // The work that needs no other band. Called from several threads at once, in any order.
  virtual void pack(Band&) const {}
  // Called for one band at a time, from the top down.
  virtual void append(const Band& band) = 0;
  virtual void finish() {}
};

std::unique_ptr<BandFormat> png_format(const PictureSpec& spec, OutputFile& file);
std::unique_ptr<BandFormat> jpeg_format(const PictureSpec& spec, OutputFile& file);

// PNG and PPM store the high byte of a 16-bit sample first.
void make_big_endian(Band& band);

}  // namespace wfrt
