// Each format's layouts, from files that are put together here by its specification.
#include <gmock/gmock.h>

#include <bit>
#include <map>

#include "io/image/image.h"
#include "io/image/jpeg_errors.h"
#include "io/image/picture_writer.h"
#include "io/shapes/height_field.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// Little-endian numbers of `size` bytes each.
std::string packed(int size, const std::vector<std::int64_t>& numbers) {
  std::string bytes;
  for (const std::int64_t number : numbers) {
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> 8 * i);
  }
  return bytes;
}

class ImageFormats : public testing::Test {
 protected:
  Image read(const std::string& bytes, const std::string& extension = "") {
    return *read_image(folder.write(std::to_string(folder.count()) + extension, bytes), {});
  }
  std::vector<std::uint8_t> levels(const std::string& bytes) { return std::get<0>(read(bytes).samples); }
  std::string failure(const std::string& bytes, const std::string& extension = "") {
    return failure_of([&] { read(bytes, extension); });
  }

  ScratchFolder folder;
};

// A frame of 1 x 4 pixels on a larger screen, whose stored indices are 0, 1, 2, 3.
std::string gif_file(const std::string& extension, bool interlaced) {
  return "GIF89a" + packed(2, {9, 9}) + packed(1, {0x81, 0, 0, 0, 0, 0, 255, 0, 0, 0, 51, 255, 9, 9, 9}) + extension +
         "," + packed(2, {3, 3, 1, 4}) + packed(1, {interlaced ? 0x40 : 0, 3, 3, 0x08, 0x21, 0x93, 0}) + ";";
}

TEST_F(ImageFormats, GifHasIndicesATransparentColourAndInterlacing) {
  const std::string second_is_clear = packed(1, {'!', 0xF9, 4, 1, 0, 0, 1, 0});
  EXPECT_THAT(levels(gif_file(second_is_clear, false)),
              ElementsAre(0, 0, 0, 255, 255, 0, 0, 0, 0, 51, 255, 255, 9, 9, 9, 255));
  EXPECT_THAT(read(gif_file("", true)).indices, ElementsAre(0, 2, 1, 3));
  EXPECT_THAT(failure(gif_file("", false).substr(0, 38)), HasSubstr("Failed to read"));
}

TEST_F(ImageFormats, AJpegMayLackItsEndMarkerButNoPixels) {
  std::vector<Pixel> pixels(64 * 64);
  for (int i = 0; i < 64 * 64; ++i) pixels[i].colour = Rgb::all(static_cast<float>(i % 7) / 7);
  const auto writer = open_picture({folder / "a.jpg", PictureFormat::jpeg, 64, 64});
  writer->put({0, 0, 64, 64}, pixels.data());
  writer->commit();
  const std::string whole = folder.read("a.jpg");
  EXPECT_EQ(levels(whole.substr(0, whole.size() - 2)), levels(whole));
  EXPECT_THAT(failure(whole.substr(0, whole.size() / 2)), HasSubstr("premature end"));
}

TEST_F(ImageFormats, ACmykJpegGivesRgb) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{.err = throwing_errors(errors)};
  jpeg_create_compress(&jpeg);
  unsigned char buffer[1000], *bytes = buffer;
  unsigned long size = sizeof buffer;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  jpeg.image_width = jpeg.image_height = 1;
  jpeg.input_components = 4;
  jpeg.in_color_space = JCS_CMYK;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 100, TRUE);
  jpeg_start_compress(&jpeg, TRUE);
  JSAMPLE light_left[] = {255, 100, 0, 51}, *row = light_left;
  jpeg_write_scanlines(&jpeg, &row, 1);
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  EXPECT_THAT(levels({bytes, bytes + size}), ElementsAre(51, 20, 0));
}

// `table` is the palette or the masks.
std::string bmp_file(int width, int height, int bits, int compression, const std::string& table,
                     const std::string& pixels) {
  return "BM" + packed(4, {0, 0, 54 + std::ssize(table), 40, width, height}) + packed(2, {1, bits}) +
         packed(4, {compression, 0, 0, 0, 0, 0}) + table + pixels;
}

TEST_F(ImageFormats, BmpHasRunsLiteralsAndSkips) {
  const std::string palette = packed(4, {0, 0xFF0000, 0x0033FF, 0x090909});
  const std::string rle8 = packed(1, {0, 3, 1, 2, 3, 0, 2, 1, 0, 0, 0, 2, 1, 1, 2, 2, 0, 0, 0, 1});
  const Image image = read(bmp_file(4, 3, 8, 1, palette, rle8));
  EXPECT_THAT(image.indices, ElementsAre(0, 2, 2, 0, 0, 0, 0, 0, 1, 2, 3, 1));
  EXPECT_FLOAT_EQ(image.value(1, 0, 1), 0.2F);
  EXPECT_THAT(read(bmp_file(3, 2, 4, 2, palette, packed(1, {3, 0x12, 0, 0, 0, 3, 0x32, 0x10}))).indices,
              ElementsAre(3, 2, 1, 1, 2, 1));
  EXPECT_THAT(read(bmp_file(3, -2, 1, 0, palette, packed(4, {0xA0, 0x60}))).indices, ElementsAre(1, 0, 1, 0, 1, 1));
  EXPECT_THAT(failure(bmp_file(4, 3, 8, 1, palette, rle8.substr(0, 9))), HasSubstr("ends too early"));
}

TEST_F(ImageFormats, BmpFollowsItsMasks) {
  const auto one_pixel = [&](int bits, int compression, const std::vector<std::int64_t>& masks, std::int64_t pixel) {
    return levels(bmp_file(1, 1, bits, compression, packed(4, masks), packed(4, {pixel})));
  };
  EXPECT_THAT(one_pixel(32, 3, {0xFF00, 0xFF0000, 0xFF000000}, 0x01020304), ElementsAre(3, 2, 1));
  EXPECT_THAT(one_pixel(16, 3, {0xF800, 0x7E0, 0x1F}, 0xFAA0), ElementsAre(255, 85, 0));
  EXPECT_THAT(one_pixel(16, 6, {0xF00, 0xF0, 0xF, 0xF000}, 0x1234), ElementsAre(34, 51, 68, 17));
  EXPECT_THAT(one_pixel(16, 0, {}, 0x7C1F), ElementsAre(255, 0, 255));
  EXPECT_THAT(one_pixel(32, 0, {}, 0x00010203), ElementsAre(1, 2, 3));
  EXPECT_THAT(one_pixel(32, 0, {}, 0x80010203), ElementsAre(1, 2, 3, 128));
  EXPECT_THAT(failure(bmp_file(20000, 20000, 24, 0, "", "abc")), HasSubstr("ends too early"));
  EXPECT_THAT(failure(bmp_file(1, 1, 0, 5, "", "abc")), HasSubstr("not supported"));
}

enum TiffTag {
  width_tag = 256,
  height_tag,
  bits_tag,
  compression_tag,
  photometric_tag = 262,
  strip_offsets_tag = 273,
  orientation_tag,
  samples_tag = 277,
  strip_sizes_tag = 279,
  planar_tag = 284,
  palette_tag = 320,
  tile_width_tag = 322,
  tile_height_tag,
  tile_offsets_tag,
  tile_sizes_tag,
  extra_samples_tag = 338,
  sample_format_tag
};

// Every tag holds numbers of 16 bits.
std::string tiff_file(int width, int height, std::map<TiffTag, std::vector<std::int64_t>> tags,
                      const std::vector<std::string>& blocks) {
  tags.insert({{width_tag, {width}}, {height_tag, {height}}});
  const bool tiled = tags.contains(tile_width_tag);
  std::string body, directory;
  for (const std::string& block : blocks) {
    tags[tiled ? tile_offsets_tag : strip_offsets_tag].push_back(8 + std::ssize(body));
    tags[tiled ? tile_sizes_tag : strip_sizes_tag].push_back(std::ssize(block));
    body += block;
  }
  for (const auto& [tag, numbers] : tags) {
    directory += packed(2, {tag, 3}) + packed(4, {std::ssize(numbers)});
    directory += numbers.size() > 2 ? packed(4, {8 + std::ssize(body)}) : packed(2, {numbers[0], numbers.back()});
    body += packed(2, numbers);
  }
  return "II*\0"s + packed(4, {8 + std::ssize(body)}) + body + packed(2, {std::ssize(tags)}) + directory +
         packed(4, {0});
}

TEST_F(ImageFormats, TiffHasPlanesAndTiles) {
  const int packbits = 32773;
  EXPECT_THAT(levels(tiff_file(1, 2,
                               {{bits_tag, {8}},
                                {photometric_tag, {2}},
                                {samples_tag, {3}},
                                {planar_tag, {2}},
                                {compression_tag, {packbits}}},
                               {"\1\1\2", "\1\3\4", "\1\5\6"})),
              ElementsAre(1, 3, 5, 2, 4, 6));

  std::string left, right;
  for (int i = 0; i < 16 * 16; ++i) {
    left += packed(1, {0, 155, 255, 204});
    right += packed(1, {i, 0, 0, 0});
  }
  const Image cmyk = read(tiff_file(
      18, 2,
      {{bits_tag, {8}}, {photometric_tag, {5}}, {samples_tag, {4}}, {tile_width_tag, {16}}, {tile_height_tag, {16}}},
      {left, right}));
  const auto& samples = std::get<0>(cmyk.samples);
  EXPECT_THAT(std::vector(samples.begin(), samples.begin() + 3), ElementsAre(51, 20, 0));
  EXPECT_THAT(std::vector(samples.end() - 3, samples.end()), ElementsAre(255 - 17, 255, 255));
}

TEST_F(ImageFormats, TiffHasSamplesOfManyKinds) {
  EXPECT_THAT(levels(tiff_file(3, 1, {{photometric_tag, {1}}}, {"\xA0"})), ElementsAre(255, 0, 255));
  const auto grey = [&](int bits, int format, int photometric, const std::string& bytes) {
    return read(tiff_file(1, 1, {{bits_tag, {bits}}, {sample_format_tag, {format}}, {photometric_tag, {photometric}}},
                          {bytes}))
        .value(0, 0, 0);
  };
  EXPECT_FLOAT_EQ(grey(16, 1, 0, packed(2, {13107})), 0.8F);
  EXPECT_FLOAT_EQ(grey(12, 1, 1, "\x33\x30"), 0.2F);
  EXPECT_FLOAT_EQ(grey(16, 2, 1, packed(2, {-32767})), -1);
  EXPECT_FLOAT_EQ(grey(16, 3, 1, packed(2, {0x4100})), 2.5F);
  EXPECT_FLOAT_EQ(grey(64, 3, 1, packed(8, {std::bit_cast<std::int64_t>(0.75)})), 0.75F);
  for (const auto& [meaning, straight] : {std::pair{1, 100}, {2, 20}}) {
    EXPECT_THAT(levels(tiff_file(
                    1, 1, {{bits_tag, {8}}, {photometric_tag, {1}}, {samples_tag, {2}}, {extra_samples_tag, {meaning}}},
                    {packed(1, {20, 51})})),
                ElementsAre(straight, 51));
  }
  EXPECT_THAT(failure(tiff_file(90, 90, {{bits_tag, {8}}, {photometric_tag, {1}}}, {"abc"})), HasSubstr("Read error"));
}

TEST_F(ImageFormats, TiffHasIndicesAndAnOrientation) {
  const std::vector<std::uint8_t> upright[] = {{0, 1, 2, 3, 3, 3}, {2, 1, 0, 3, 3, 3}, {3, 3, 3, 2, 1, 0},
                                               {3, 3, 3, 0, 1, 2}, {0, 3, 1, 3, 2, 3}, {3, 0, 3, 1, 3, 2},
                                               {3, 2, 3, 1, 3, 0}, {2, 3, 1, 3, 0, 3}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const Image image = read(tiff_file(3, 2,
                                       {{bits_tag, {2}},
                                        {photometric_tag, {3}},
                                        {orientation_tag, {orientation}},
                                        {palette_tag, {0, 0x100, 0x200, 0x300, 0, 0, 0, 0, 0, 0, 0, 0}}},
                                       {"\x18\xFC"}));
    EXPECT_EQ(image.indices, upright[orientation - 1]) << orientation;
    EXPECT_EQ(image.width, orientation <= 4 ? 3 : 2);
    EXPECT_EQ(std::get<0>(image.samples)[3], upright[orientation - 1][1]);
  }
}

TEST(HeightsOfImage, AreRedAndGreenButTheGreyOfWideColours) {
  const auto height = [](const char* format) {
    std::vector<std::uint16_t> samples;
    for (int i = 0; i < 4; ++i) samples.insert(samples.end(), {0x8080, 0x4040, 0});
    const Image image{.width = 2, .height = 2, .channels = 3, .samples = samples, .format = format};
    return heights_of_image(image, {}).heights[0];
  };
  EXPECT_NEAR(height("png"), 0.297 * 0x8080 + 0.589 * 0x4040, 1);
  EXPECT_EQ(height("tiff"), 0x8040);
  const Image floats{.width = 2,
                     .height = 2,
                     .channels = 3,
                     .samples = std::vector{1.F, .2F, 0.F, 0.F, 0.F, 0.F, 1.F, .2F, 0.F, 0.F, 0.F, 0.F}};
  EXPECT_EQ(heights_of_image(floats, {}).heights[0], 255 * 256 + 51);
}

#ifdef WFRT_HAS_IMAGE_MODULE
TEST_F(ImageFormats, TgaHasIndicesAndPadding) {
  const std::string mapped = packed(1, {2, 1, 9, 0, 0, 3, 0, 16}) + packed(2, {0, 0, 3, 1}) + packed(1, {8, 0}) + "id" +
                             packed(2, {0, 0x7C00, 0x1F}) + packed(1, {0x81, 2, 0, 1});
  const Image image = read(mapped, ".tga");
  EXPECT_THAT(image.indices, ElementsAre(2, 2, 1));
  EXPECT_EQ(image.value(2, 0, 0), 1);
  const auto alpha = [&](int alpha_bits) {
    const std::string header = packed(1, {0, 0, 2, 0, 0, 0, 0, 0}) + packed(2, {0, 0, 2, 2, 32 + 256 * alpha_bits});
    return read(header + packed(4, {1, 2, 3, 4}), ".tga").value(0, 0, 3);
  };
  EXPECT_EQ(alpha(0), 1);
  EXPECT_EQ(alpha(8), 0);
}

// One pixel of floats.
std::string exr_file(const std::map<std::string, float>& channels) {
  const auto attribute = [](const std::string& name, const std::string& type, const std::string& value) {
    return name + '\0' + type + '\0' + packed(4, {std::ssize(value)}) + value;
  };
  std::string list, pixel;
  for (const auto& [name, value] : channels) {
    list += name + '\0' + packed(4, {2, 0, 1, 1});
    pixel += packed(4, {std::bit_cast<std::int32_t>(value)});
  }
  const std::string one = packed(4, {std::bit_cast<std::int32_t>(1.0F)}), window(16, '\0');
  const std::string header = packed(4, {20000630, 2}) + attribute("channels", "chlist", list + '\0') +
                             attribute("compression", "compression", "\0"s) + attribute("dataWindow", "box2i", window) +
                             attribute("displayWindow", "box2i", window) + attribute("lineOrder", "lineOrder", "\0"s) +
                             attribute("pixelAspectRatio", "float", one) +
                             attribute("screenWindowCenter", "v2f", packed(8, {0})) +
                             attribute("screenWindowWidth", "float", one) + '\0';
  return header + packed(8, {std::ssize(header) + 8}) + packed(4, {0, std::ssize(pixel)}) + pixel;
}

TEST_F(ImageFormats, ExrChannelsAreKnownByName) {
  const auto values = [&](const std::map<std::string, float>& channels) {
    return std::get<2>(read(exr_file(channels), ".exr").samples);
  };
  EXPECT_THAT(values({{"Y", 2}, {"Z", 7}}), ElementsAre(2));
  EXPECT_THAT(values({{"Y", 2}, {"A", 0.5F}, {"Z", 7}}), ElementsAre(4, 0.5F));
  EXPECT_THAT(values({{"R", 1}, {"G", 2}}), ElementsAre(1, 2, 0));
  EXPECT_THAT(values({{"depth", 7}}), ElementsAre(7));
  EXPECT_THAT(values({{"a.AO.R", 9}, {"a.Combined.R", 1}, {"a.Combined.G", 2}, {"a.Combined.B", 3}}),
              ElementsAre(1, 2, 3));
  EXPECT_THAT(failure(exr_file({{"U", 1}, {"V", 2}}), ".exr"), HasSubstr("but has U, V"));
  EXPECT_THAT(failure(exr_file({{"Y", 1}, {"RY", 2}, {"BY", 2}}), ".exr"), HasSubstr("RY"));
}

TEST_F(ImageFormats, AnErrorHasTheLibrarysReason) {
  const std::string one_bit = packed(1, {0, 0, 3, 0, 0, 0, 0, 0}) + packed(2, {0, 0, 8, 1, 1}) + std::string(30, 'x');
  EXPECT_THAT(failure(one_bit, ".tga"), HasSubstr("1 bits per pixel"));
}
#endif

}  // namespace
}  // namespace wfrt
