#include "io/image/image.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <random>
#include <thread>

#include "io/image/picture_writer.h"
#include "io/image/pixel_encoder.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

int expected_level(double v, OutputCurve curve) {
  if (curve.srgb) {
    v = std::pow(v, curve.gamma);
    v = v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055;
  }
  return static_cast<int>(std::floor(255 * v + 0.5));
}

std::vector<Pixel> random_pixels(int count) {
  std::mt19937 random(7);
  std::uniform_real_distribution<float> unit;
  std::vector<Pixel> pixels(count);
  for (Pixel& pixel : pixels) pixel.colour = {unit(random), unit(random), unit(random)};
  return pixels;
}

void write_whole(const PictureSpec& spec, const std::vector<Pixel>& pixels) {
  const auto writer = open_picture(spec);
  writer->put({0, 0, spec.width, spec.height}, pixels.data());
  writer->commit();
}

TEST(PixelEncoder, RoundsExactlyOnBothSidesOfEveryStep) {
  for (const OutputCurve curve : {OutputCurve{}, {false, 1}, {true, 2.2F}, {true, 0.45F}, {true, 30}}) {
    const PixelEncoder encoder({.curve = curve});
    for (int level = 1; level <= 255; ++level) {
      double step = (level - 0.5) / 255;
      if (curve.srgb)
        step = std::pow(step <= 0.04045 ? step / 12.92 : std::pow((step + 0.055) / 1.055, 2.4), 1.0 / curve.gamma);
      const auto middle = static_cast<float>(step);
      const Pixel pixel{{std::nextafter(middle, 0.0F), middle, std::nextafter(middle, 1.0F)}};
      std::uint8_t levels[3];
      encoder.encode(&pixel, 1, levels);
      ASSERT_THAT(levels, ElementsAre(level - 1, expected_level(middle, curve), level)) << curve.gamma;
    }
  }
}

TEST(PixelEncoder, ClipsAndTakesNanAsBlack) {
  const Pixel pixels[] = {{{-1, std::nanf(""), infinity}}, {{0.5F, 0.2F, 1}}};
  std::uint8_t levels[6];
  PixelEncoder(PictureSpec{}).encode(pixels, 2, levels);
  EXPECT_THAT(levels, ElementsAre(0, 0, 255, 188, 124, 255));
}

TEST(PictureWriter, GivesTheSameFileForAnyPiecesOrderAndThreads) {
  const ScratchFolder folder;
  PictureSpec spec{.path = folder / "whole.png", .width = 301, .height = 230};
  const auto pixels = random_pixels(spec.width * spec.height);
  write_whole(spec, pixels);

  spec.path = folder / "pieces.png";
  const auto writer = open_picture(spec);
  std::vector<std::jthread> threads;
  for (int x = 0; x < spec.width; x += 43) {
    threads.emplace_back([&, x] {
      for (int y = spec.height - 1; y >= 0; --y) writer->put({x, y, 43, 1}, &pixels[y * spec.width + x]);
    });
  }
  threads.clear();
  writer->commit();
  EXPECT_TRUE(folder.read("whole.png") == folder.read("pieces.png"));

  const auto image = read_image(spec.path, {});
  for (int i = 0; i < spec.width * spec.height; ++i)
    ASSERT_EQ(std::get<0>(image->samples)[3 * i + 1], expected_level(pixels[i].colour.y, {})) << i;
}

TEST(PictureWriter, StoresStraightAlphaAndLeavesTheRestOpaqueBlack) {
  const ScratchFolder folder;
  const PictureSpec spec{folder / "a.png", PictureFormat::png, 2, 40, 16, true, {.srgb = false}};
  const auto writer = open_picture(spec);
  const Pixel pixel{{0.125F, 0.25F, 0}, 0.25F};
  writer->put({1, 0, 1, 1}, &pixel);
  writer->commit();
  const auto samples = std::get<1>(read_image(spec.path, {})->samples);
  EXPECT_THAT(std::vector(samples.begin(), samples.begin() + 8), ElementsAre(0, 0, 0, 65535, 32768, 65535, 0, 16384));
  EXPECT_THAT(std::vector(samples.end() - 4, samples.end()), ElementsAre(0, 0, 0, 65535));
}

TEST(PictureWriter, WritesPpmToStandardOutput) {
  testing::internal::CaptureStdout();
  write_whole({"-", PictureFormat::ppm, 1, 1, 16, true, {.srgb = false}}, {{{0.25F, 1, 0}}});
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "P6\n1 1\n65535\n\x40\0\xff\xff\0\0"s);
}

TEST(PictureWriter, RefusesAnUnwritableOutputAtOnce) {
  const ScratchFolder folder;
  EXPECT_THAT(failure_of([&] { open_picture({.path = folder / "no/a.png", .width = 1, .height = 1}); }),
              HasSubstr("no/a.png': No such file"));
  EXPECT_THAT(failure_of([&] { open_picture({.path = folder.path(), .width = 1, .height = 1}); }),
              HasSubstr("Is a directory"));
}

TEST(PictureWriter, ShowsNothingBeforeTheCommitAndWritesThroughLinks) {
  const ScratchFolder folder;
  create_symlink(folder.write("a.png", "old"), folder / "link.png");
  const auto writer = open_picture({.path = folder / "link.png", .width = 64, .height = 64});
  writer->put({0, 0, 64, 64}, random_pixels(64 * 64).data());
  EXPECT_EQ(folder.read("a.png"), "old");
  EXPECT_EQ(folder.count(), 2);
  writer->commit();
  EXPECT_TRUE(is_symlink(folder / "link.png"));
  EXPECT_EQ(read_image(folder / "a.png", {})->width, 64);
}

TEST(PictureWriter, WritesIntoAPipeAndLeavesItInPlace) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  std::jthread reader([&] { EXPECT_EQ(folder.read("pipe"), "P6\n1 1\n255\n\xff\xff\xff"); });
  write_whole({folder / "pipe", PictureFormat::ppm, 1, 1}, {{white()}});
  EXPECT_TRUE(is_fifo(folder / "pipe"));
}

std::vector<const char*> writable_names() {
#ifdef WFRT_HAS_IMAGE_MODULE
  return {"a.png", "a.ppm", "a.TGA", "a.bmp", "a.jpg", "a.tif", "a.exr", "a.hdr"};
#else
  return {"a.png", "a.jpg"};
#endif
}

TEST(PictureWriter, KeepsTheOldFileWhenSpaceRunsOut) {
  for (const char* name : writable_names()) {
    const ScratchFolder folder;
    const auto path = folder.write(name, "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{2000, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const auto failure = failure_of([&] {
      write_whole({path, *picture_format_of(path), 99, 99}, random_pixels(9801));
    });
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(failure, HasSubstr(name + "': File too large"s));
    EXPECT_EQ(folder.read(name), "old");
    EXPECT_EQ(folder.count(), 1);
  }
}

TEST(PictureWriter, EveryFormatReadsBack) {
  for (const char* name : writable_names()) {
    const ScratchFolder folder;
    const PictureFormat format = *picture_format_of(name);
    std::vector<Pixel> pixels(16 * 40, {{0.25F, 0.1F, 0.5F}, 0.5F});
    std::fill_n(pixels.begin(), 16 * 8, Pixel{white()});
    write_whole({folder / name, format, 16, 40, 8, true}, pixels);

    const auto image = read_image(folder / name, {});
    const bool alpha = format != PictureFormat::ppm && format != PictureFormat::jpeg && format != PictureFormat::hdr;
    const bool linear = format == PictureFormat::exr || format == PictureFormat::hdr;
    const float red = linear ? (alpha ? 0.5F : 0.25F) : (alpha ? 188 : 137) / 255.0F;
    EXPECT_NEAR(image->value(3, 2, 0), 1, 0.01) << name;
    EXPECT_NEAR(image->value(3, 39, 0), red, 0.01) << name;
    EXPECT_NEAR(image->value(3, 39, 3), alpha ? 0.5 : 1, 0.01) << name;
  }
}

// Two pixels, of the palette's entries 2 (0, 51, 255) and 1 (red, alpha 102), with a gAMA chunk of 0.5.
std::string palette_png() {
  return "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00\x00\x01\x02\x03"
         "\x00\x00\x00\x89\x4c\x97\x19\x00\x00\x00\x04\x67\x41\x4d\x41\x00\x00\xc3\x50\x00\x99\xb5\x34\x00\x00\x00"
         "\x0c\x50\x4c\x54\x45\x00\x00\x00\xff\x00\x00\x00\x33\xff\x09\x09\x09\xe3\xed\xc7\x18\x00\x00\x00\x02\x74"
         "\x52\x4e\x53\xff\x66\x41\x66\xf4\x27\x00\x00\x00\x0a\x49\x44\x41\x54\x78\x9c\x63\x98\x00\x00\x00\x92\x00"
         "\x91\x12\x22\xfb\x7b\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82"s;
}

TEST(Image, KeepsAPalettesIndicesAndAlpha) {
  const ScratchFolder folder;
  const auto image = read_image(folder.write("named wrongly.jpg", palette_png()), {});
  EXPECT_THAT(image->indices, ElementsAre(2, 1));
  EXPECT_THAT(std::get<0>(image->samples), ElementsAre(0, 51, 255, 255, 255, 0, 0, 102));
  EXPECT_EQ(image->gamma_chunk, 2.0);
  EXPECT_FALSE(image->srgb_chunk);
}

TEST(Image, IsDecodedOnceUntilItChanges) {
  const ScratchFolder folder;
  const auto path = folder.write("a.png", palette_png());
  const auto first = read_image(path, {});
  EXPECT_EQ(read_image(path, {}), first);
  write_whole({.path = path, .width = 1, .height = 1}, {{}});
  EXPECT_EQ(read_image(path, {})->width, 1);
}

TEST(Image, BlamesTheStatementThatNamesABadFile) {
  const ScratchFolder folder;
  folder.write("cut.png", palette_png().substr(0, 80));
  folder.write("text.jpg", "not a picture");
  folder.write("cut.ppm", "P6\n9 9\n255\nabc");
  folder.write("empty.tga", "");
  for (const char* name : {"missing.png", "cut.png", "text.jpg", "cut.ppm", "empty.tga", "."}) {
    EXPECT_THAT(failure_of([&] {
                  read_image(folder / name, {"s.pov", 7});
                }),
                testing::AllOf(HasSubstr("s.pov:7"), HasSubstr(name)));
  }
}

#ifdef WFRT_HAS_IMAGE_MODULE
TEST(Image, ReadsWideGrey) {
  const ScratchFolder folder;
  EXPECT_THAT(std::get<1>(read_image(folder.write("a.pgm", "P2 2 1 65535 258 7\n"), {})->samples), ElementsAre(258, 7));
}
#endif

}  // namespace
}  // namespace wfrt
