#include "io/movie/movie_writer.h"

#include "tests/support/movies.h"

namespace wfrt {
namespace {

using testing::HasSubstr;

MovieFrame flat_frame(int width, int height, const std::vector<std::uint8_t>& pixel) {
  MovieFrame frame{width, height, pixel.size() == 4};
  for (int i = 0; i < width * height; ++i) frame.levels.insert(frame.levels.end(), pixel.begin(), pixel.end());
  return frame;
}

class MovieWriterTest : public testing::Test, public ScratchFolder {
 public:
  ~MovieWriterTest() override { setenv("PATH", search_path_.c_str(), 1); }

  void use_as_ffmpeg(const std::string& script) const {
    permissions(programs_.write("ffmpeg", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
    setenv("PATH", programs_.path().c_str(), 1);
  }

  DecodedMovie written(const std::string& name, const std::vector<MovieFrame>& frames, double fps = 25) const {
    MovieWriter movie(path() / name, fps);
    for (const MovieFrame& frame : frames) movie.add(frame);
    movie.commit();
    return decoded_movie(path() / name);
  }

 private:
  std::string search_path_ = std::getenv("PATH");
  ScratchFolder programs_;
};

TEST_F(MovieWriterTest, KeepsTheColoursTheOrderAndTheRateAtAnOddSizeUnderAnyName) {
  for (const std::string extension : {".MP4", ".webm", ".gif"}) {
    SCOPED_TRACE(extension);
    const DecodedMovie movie = written(
        "-a:b %03d é" + extension,
        {flat_frame(33, 17, {220, 30, 40}), flat_frame(33, 17, {20, 200, 60}), flat_frame(33, 17, {255, 255, 255})},
        10);
    EXPECT_EQ(movie.width, extension == ".MP4" ? 34 : 33);
    EXPECT_EQ(movie.height, extension == ".MP4" ? 18 : 17);
    EXPECT_EQ(movie.rate, "10/1");
    ASSERT_EQ(movie.frames(), 3);
    EXPECT_THAT(movie.at(0, 0, 0), shows_levels(220, 30, 40));
    EXPECT_THAT(movie.at(1, movie.width - 1, movie.height - 1), shows_levels(20, 200, 60));
    EXPECT_THAT(movie.at(2, 5, 5), shows_levels(255, 255, 255));
  }
  EXPECT_EQ(count(), 3);
}

TEST_F(MovieWriterTest, KeepsAsMuchAlphaAsTheFormatCan) {
  std::vector frames{flat_frame(16, 16, {0, 0, 200, 204}), flat_frame(16, 16, {0, 0, 0, 0})};
  frames[0].levels[3] = 0;  // ffmpeg never clears a GIF's frame that is opaque throughout
  const DecodedMovie webm = written("a.webm", frames), gif = written("a.gif", frames), mp4 = written("a.mp4", frames);
  EXPECT_THAT(webm.at(0, 8, 8), shows_levels(0, 0, 200, 204));
  EXPECT_LE(webm.at(1, 8, 8)[3], 1);
  EXPECT_THAT(gif.at(0, 8, 8), shows_levels(51, 51, 211));
  EXPECT_EQ(gif.at(1, 8, 8)[3], 0);
  EXPECT_THAT(mp4.at(0, 8, 8), shows_levels(51, 51, 211));
  EXPECT_THAT(mp4.at(1, 8, 8), shows_levels(255, 255, 255));
}

TEST_F(MovieWriterTest, TakesRenderedPiecesThroughTheirCurve) {
  MovieWriter movie(path() / "a.gif");
  const auto frame = movie.open_frame({.width = 4, .height = 2, .bits = 16});
  const Pixel piece[] = {{{0.5F, 0, 1}}, {{0, 1, 0}}};
  frame->put({2, 1, 2, 1}, piece);
  frame->commit();
  movie.commit();
  const DecodedMovie shown = decoded_movie(path() / "a.gif");
  EXPECT_THAT(shown.at(0, 2, 1), shows_levels(188, 0, 255));
  EXPECT_THAT(shown.at(0, 3, 1), shows_levels(0, 255, 0));
  EXPECT_THAT(shown.at(0, 0, 0), shows_levels(0, 0, 0));
}

TEST_F(MovieWriterTest, RefusesWhatCannotBecomeAMovie) {
  EXPECT_THAT(failure_of([&] { MovieWriter(path() / "a.avi"); }), HasSubstr(".mp4, .webm or .gif"));
  EXPECT_THAT(failure_of([&] { MovieWriter(path() / "a.gif", 60); }), HasSubstr("to 50 frames a second"));
  EXPECT_THAT(failure_of([&] { MovieWriter(path() / "none/a.mp4"); }), HasSubstr("No such file"));
  MovieWriter movie(path() / "a.mp4");
  EXPECT_THAT(failure_of([&] { movie.commit(); }), HasSubstr("no frames"));
  EXPECT_THAT(failure_of([&] { movie.add({2, 2}); }), HasSubstr("do not match"));
  movie.add(flat_frame(3, 3, {0, 0, 0}));
  EXPECT_THAT(failure_of([&] {
                movie.add(flat_frame(4, 4, {0, 0, 0}));
              }),
              HasSubstr("4x4 pixels, but the first has 3x3"));
  EXPECT_THAT(failure_of([&] { movie.add(flat_frame(3, 3, {0, 0, 0, 0})); }), HasSubstr("alpha"));
  setenv("PATH", path().c_str(), 1);
  EXPECT_THAT(failure_of([&] { MovieWriter(path() / "b.mp4"); }), HasSubstr("needs the program ffmpeg"));
  EXPECT_EQ(count(), 0);
}

// The frame is larger than a socket's buffer, and SIGPIPE would end this program.
TEST_F(MovieWriterTest, LeavesTheEarlierFileIfFfmpegFails) {
  write("a.mp4", "earlier");
  const std::pair<const char*, const char*> cases[] = {
      {"echo half; echo 'Unknown encoder' >&2; exit 1", "status 1:\nUnknown encoder"},
      {"echo half; kill -9 $$", "signal 9"},
      {"exit 0", "stopped reading"},
      {"/bin/cat; exit 3", "status 3"}};
  for (const auto& [script, message] : cases) {
    use_as_ffmpeg(script);
    EXPECT_THAT(failure_of([&] { written("a.mp4", {flat_frame(600, 600, {1, 2, 3})}); }), HasSubstr(message));
    EXPECT_EQ(read("a.mp4"), "earlier");
    EXPECT_EQ(count(), 1);
  }
}

}  // namespace
}  // namespace wfrt
