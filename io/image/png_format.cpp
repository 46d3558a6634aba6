// Writes PNG so that bands compress in parallel: each is filtered without the band above and deflated up to a byte
// boundary, and the pieces form one zlib stream (as in pigz). libpng offers neither this nor ISA-L's speed.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <cstring>
#include <span>

#include "io/image/band_format.h"

namespace wfrt {
namespace {

using PngBytes = std::vector<std::uint8_t>;

void push_word(PngBytes& bytes, std::uint32_t word) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(word >> shift);
}

PngBytes png_chunk(const char* type, std::span<const std::uint8_t> data) {
  PngBytes chunk;
  chunk.reserve(data.size() + 12);
  push_word(chunk, data.size());
  chunk.insert(chunk.end(), type, type + 4);
  chunk.insert(chunk.end(), data.begin(), data.end());
  push_word(chunk, crc32_gzip_refl(0, chunk.data() + 4, chunk.size() - 4));
  return chunk;
}

void subtract_bytes(const std::uint8_t* from, const std::uint8_t* predicted, std::size_t count, std::uint8_t* out) {
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) out[i] = from[i] - predicted[i];
}

class PngFormat : public BandFormat {
 public:
  PngFormat(const PictureSpec& spec, OutputFile& file)
      : file_(file),
        wide_(spec.bits == 16),
        pixel_bytes_(spec.channels() * spec.bits / 8),
        row_bytes_(pixel_bytes_ * spec.width) {
    file_.append("\x89PNG\r\n\x1a\n", 8);
    PngBytes header;
    push_word(header, spec.width);
    push_word(header, spec.height);
    for (const int field : {spec.bits, (spec.grey ? 0 : 2) + (spec.alpha ? 4 : 0), 0, 0, 0}) header.push_back(field);
    write_chunk("IHDR", header);
    if (spec.file_gamma > 0) {
      PngBytes gamma;
      push_word(gamma, std::lround(100000 / spec.file_gamma));
      write_chunk("gAMA", gamma);
    } else {
      write_chunk("sRGB", {0});
    }
    write_chunk("IDAT", {0x78, 0x01});  // the zlib header
  }

  void pack(Band& band) const override {
    if (wide_) make_big_endian(band);
    // Kept by the thread, since fresh pages would cost as much as the compression.
    thread_local PngBytes filtered, deflated, workspace(ISAL_DEF_LVL1_DEFAULT);
    filter(band, filtered);
    deflated.resize(filtered.size() + filtered.size() / 1000 + 1024);

    isal_zstream stream;
    isal_deflate_stateless_init(&stream);
    stream.level = 1;
    stream.level_buf = workspace.data();
    stream.level_buf_size = workspace.size();
    stream.flush = FULL_FLUSH;
    stream.end_of_stream = 0;
    stream.next_in = filtered.data();
    stream.avail_in = filtered.size();
    stream.next_out = deflated.data();
    stream.avail_out = deflated.size();
    if (isal_deflate_stateless(&stream) != COMP_OK) file_.fail("compression failed");
    band.checksum = isal_adler32(1, filtered.data(), filtered.size());
    band.bytes = png_chunk("IDAT", {deflated.data(), stream.total_out});
  }

  void append(const Band& band) override {
    file_.append(band.bytes.data(), band.bytes.size());
    checksum_ = adler32_combine(checksum_, band.checksum, band.rows * (row_bytes_ + 1));
  }

  void finish() override {
    PngBytes end{0x03, 0x00};  // an empty last block
    push_word(end, checksum_);
    write_chunk("IDAT", end);
    write_chunk("IEND", {});
  }

 private:
  void write_chunk(const char* type, const PngBytes& data) {
    const PngBytes chunk = png_chunk(type, data);
    file_.append(chunk.data(), chunk.size());
  }

  void filter(const Band& band, PngBytes& filtered) const {
    constexpr std::uint8_t from_left = 1, from_above = 2;
    filtered.resize(band.rows * (row_bytes_ + 1));
    for (int y = 0; y < band.rows; ++y) {
      const std::uint8_t* const row = &band.bytes[y * row_bytes_];
      std::uint8_t* out = &filtered[y * (row_bytes_ + 1)];
      *out++ = y == 0 ? from_left : from_above;
      if (y == 0) {
        std::memcpy(out, row, pixel_bytes_);
        subtract_bytes(row + pixel_bytes_, row, row_bytes_ - pixel_bytes_, out + pixel_bytes_);
      } else {
        subtract_bytes(row, row - row_bytes_, row_bytes_, out);
      }
    }
  }

  OutputFile& file_;
  bool wide_;
  std::size_t pixel_bytes_, row_bytes_;
  std::uint32_t checksum_ = 1;
};

}  // namespace

std::unique_ptr<BandFormat> png_format(const PictureSpec& spec, OutputFile& file) {
  return std::make_unique<PngFormat>(spec, file);
}

}  // namespace wfrt
