// What the command cannot show: a scene in memory, stopping, and the pace of drafts.
#include "api/viewer/viewer.h"

#include <gmock/gmock.h>
#include <httplib.h>

#include <future>
#include <nlohmann/json.hpp>

#include "api/viewer/draft.h"

namespace wfrt {
namespace {

using nlohmann::json;

SceneSource source_of(const std::string& text) {
  return {.read = [text](SceneReading& reading) {
    ReadContext context{.options = {.cancel = reading.cancel}};
    return ViewedScene{.scene = std::make_shared<Scene>(read_pov_text(text, "text", context))};
  }};
}

std::string path_of(const Viewer& viewer, const std::string& name) {
  const std::string address = viewer.address();
  return address.substr(address.find('/', std::strlen("http://"))) + name;
}

TEST(Viewer, StopsDuringAnEndlessReadingAndFreesItsPort) {
  std::optional<Viewer> viewer(ViewerOptions{.source = source_of("#while (1) #end")});
  const int port = viewer->port();
  EXPECT_THROW(Viewer({.source = source_of(""), .port = port}), std::runtime_error);
  viewer.emplace(ViewerOptions{.source = source_of(""), .port = port});
  EXPECT_EQ(viewer->port(), port);
}

TEST(Viewer, StopsDuringALongRender) {
  std::optional<Viewer> viewer(ViewerOptions{.source = source_of("sphere { 3 * z, 1 }"), .render = {.samples = 64}});
  httplib::Client client("127.0.0.1", viewer->port());
  json status{{"revision", 0}};
  while (status["revision"] == 0) status = json::parse(client.Get(path_of(*viewer, "status"))->body);
  EXPECT_EQ(status["name"], "scene");

  const json question{{"page", "one"}, {"width", 4000}, {"height", 4000}, {"view", status["view"]}};
  std::string reply;
  client.Get(path_of(*viewer, "final"), {{"q", question.dump()}}, httplib::Headers{},
             [&](const char* bytes, std::size_t count) {
               reply.append(bytes, count);
               viewer.reset();
               return true;
             });
  EXPECT_THAT(reply, testing::HasSubstr(R"("kind":"about")"));
  EXPECT_THAT(reply, testing::Not(testing::HasSubstr(R"("kind":"done")")));
}

// The time of the last of twenty pictures, on a machine that needs these times.
double settle(Pacer& pacer, double seconds_for_pixel, double seconds_for_picture = 0) {
  double seconds = 0;
  for (int i = 0; i < 20; ++i) {
    const PictureSize size = pacer.coarse_size({1600, 1200});
    pacer.record(size, seconds = seconds_for_picture + seconds_for_pixel * size.width * size.height);
  }
  return seconds;
}

TEST(Pacer, FindsTheSizeThatKeepsUpWithAHand) {
  Pacer pacer;
  for (const double seconds_for_pixel : {2e-8, 2e-6, 1e-7})
    EXPECT_THAT(settle(pacer, seconds_for_pixel), testing::AllOf(testing::Gt(0.01), testing::Lt(0.03)));
  settle(pacer, 1e-9);
  EXPECT_EQ(pacer.coarse_size({1600, 1200}).width, 1600);
  EXPECT_FALSE(pacer.bare());
}

TEST(Pacer, MakesDraftsBareOnlyIfTheSmallestStaySlow) {
  Pacer pacer;
  settle(pacer, 0, 0.04);
  pacer.record(pacer.coarse_size({1600, 1200}), 0.2);
  EXPECT_FALSE(pacer.bare());
  settle(pacer, 0, 0.1);
  EXPECT_TRUE(pacer.bare());
}

}  // namespace
}  // namespace wfrt
