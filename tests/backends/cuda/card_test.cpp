// The CUDA backend's host code on simulated cards that are small, old or faulty.
#include <gmock/gmock.h>

#include <cstring>

#include "backends/cuda/cuda_backend.h"
#include "backends/cuda/host/launch_slices.h"
#include "backends/cuda/simulator/sim_memory.h"
#include "backends/cuda/simulator/simulator.h"
#include "tests/support/rendering.h"

namespace wfrt {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

const char* const lean_text = R"(
  camera { location <0, 2, -6> look_at 0 }
  light_source { <-5, 8, -6> rgb 1 }
  plane { y, -1 pigment { rgb 0.7 } }
  #for (I, 0, 39)
    #local P = vrotate(<2, I / 20 - 0.8, 0>, I * 37 * y);
    sphere { P, 0.3 pigment { rgb <1, I / 40, 0> } finish { reflection 0.3 } }
    triangle { P, P / 2, P + y / 2 pigment { rgb z } }
    cylinder { P, -P, 0.01 pigment { rgb y } }
  #end
)";

const std::string full_text = std::string(lean_text) + R"(
  light_source { <6, 4, -5> rgb 0.4 area_light x, y, 3, 3 adaptive 0 jitter }
  fog { distance 40 rgb 0.5 }
  intersection { box { -0.8, 0.8 } sphere { 0, 1 } pigment { rgbf <1, 1, 1, 0.8> } normal { bumps } finish { reflection 0.1 } interior { ior 1.4 } }
  #declare Ring = union { #for (I, 0, 99) torus { 0.2, 0.02 rotate I * 7 * x translate I / 200 * y } #end }
  #for (I, -2, 2) object { Ring translate <I, 0, -2.5> pigment { granite } } #end
)";

class SimulatedGpu : public testing::Test {
 protected:
  Rendering render(const Scene& scene, const RenderOptions& options = {.width = 40, .height = 30}) {
    return render_with(*make_cuda_sim_backend(card), scene, options);
  }
  static bool same_pixels(const Rendering& a, const Rendering& b) {
    return shows_something(a) && std::memcmp(a.pixels.data(), b.pixels.data(), a.pixels.size() * sizeof(Pixel)) == 0;
  }

  std::shared_ptr<SimulatedCard> card = std::make_shared<SimulatedCard>();
  Scene lean_scene = scene_from(lean_text);
};

TEST_F(SimulatedGpu, GivesTheSameBytesInAnyOrderOfThreads) {
  const Scene plain = scene_from(full_text);
  const Scene bleeding =
      scene_from("global_settings { radiosity { recursion_limit 1 } max_trace_level 2 }" + std::string(lean_text));
  const std::vector<std::pair<const Scene*, RenderOptions>> cases{
      {&lean_scene, {.width = 41, .height = 31, .accel = Accel::grid}},
      {&plain, {.width = 23, .height = 17, .anti_aliasing = AntiAliasing{.depth = 2}, .alpha = true}},
      {&plain,
       {.width = 19, .height = 13, .anti_aliasing = AntiAliasing{.method = 2, .depth = 2}, .accel = Accel::none}},
      {&bleeding, {.width = 9, .height = 7}}};
  for (const auto& [scene, options] : cases) {
    const Rendering first = render(*scene, options);
    ++card->seed;
    EXPECT_TRUE(same_pixels(first, render(*scene, options))) << options.width;
    EXPECT_EQ(card->used_bytes, 0U);
  }
}

TEST_F(SimulatedGpu, LeavesRoomForTheKernelsStacks) {
  const RenderOptions options{.width = 120, .height = 90};
  const Rendering roomy = render(lean_scene, options);
  card->stack_bytes = card->memory_bytes - roomy.stats.device_bytes / 4;
  EXPECT_TRUE(same_pixels(roomy, render(lean_scene, options)));
  card->stack_bytes = card->memory_bytes;
  EXPECT_THAT([&] { render(lean_scene, options); }, ThrowsMessage<BackendError>(HasSubstr("the stacks")));
}

TEST_F(SimulatedGpu, LaunchesInSlicesOnACardWithATimeLimit) {
  const Scene scene = scene_from(full_text);
  const Rendering whole = render(scene);
  const Index largest_whole_launch = std::exchange(card->largest_launch, 0);
  card->limits_kernel_time = true;
  EXPECT_TRUE(same_pixels(whole, render(scene)));
  EXPECT_LT(card->largest_launch, largest_whole_launch);
}

TEST(LaunchSlices, FollowTheTimeOfTheLast) {
  constexpr Index full = 1 << 20, items = full / 8;
  EXPECT_EQ(next_slice(items, 0, full), 2 * items);
  EXPECT_EQ(next_slice(items, 4 * wanted_slice_seconds, full), items / 4);
  EXPECT_EQ(next_slice(full, 0, full), full);
  EXPECT_GT(next_slice(items, 1e9, full), 0U);
}

TEST_F(SimulatedGpu, RendersInSmallBatchesOnASmallCard) {
  const RenderOptions options{.width = 120, .height = 90, .anti_aliasing = AntiAliasing{}};
  const Rendering roomy = render(lean_scene, options);
  card->memory_bytes = roomy.stats.device_bytes / 10;
  const Rendering cramped = render(lean_scene, options);
  EXPECT_TRUE(same_pixels(roomy, cramped));
  EXPECT_LE(cramped.stats.device_bytes, card->memory_bytes);
}

TEST_F(SimulatedGpu, WaitsOnceForEachWave) {
  const auto waits_beside_waves = [&](Index queue_size) {
    *card = {};
    render(lean_scene, {.width = 40, .height = 30, .queue_size = queue_size, .time_stages = true});
    return card->downloads - card->intersect_launches;
  };
  const long with_few_waves = waits_beside_waves(0);
  EXPECT_EQ(waits_beside_waves(64), with_few_waves);
  EXPECT_GE(card->intersect_launches, 40 * 30 / 64);
}

TEST_F(SimulatedGpu, ReportsItsWork) {
  const RenderStats stats = render(lean_scene, {.width = 40, .height = 30, .time_stages = true}).stats;
  EXPECT_EQ(stats.backend, "cuda-sim");
  EXPECT_EQ(stats.accel, Accel::octree);
  EXPECT_EQ(stats.rays.camera, 40U * 30);
  for (const StageStats& stage : stats.stages) EXPECT_GT(stage.seconds, 0) << stage.name;
}

TEST_F(SimulatedGpu, SaysWhenItHasTooLittleMemory) {
  for (const std::size_t bytes : {1000, 15'000, 100'000}) {  // for the scene, the build and the queues
    card->memory_bytes = bytes;
    EXPECT_THAT([&] { render(lean_scene); },
                ThrowsMessage<BackendError>(AllOf(HasSubstr("too little memory"), HasSubstr("--backend cpu"))));
    EXPECT_EQ(card->used_bytes, 0U);
  }
}

TEST_F(SimulatedGpu, RecoversFromEachFailedAllocation) {
  for (const Accel accel : {Accel::octree, Accel::grid}) {
    const RenderOptions options{.width = 8, .height = 6, .accel = accel};
    const auto backend = make_cuda_sim_backend(card);
    card->allocations_until_failure = -1;
    const Rendering wanted = render_with(*backend, lean_scene, options);
    const long allocations = -1 - card->allocations_until_failure;
    ASSERT_GT(allocations, 20);
    for (long n = 0; n < allocations; ++n) {
      card->allocations_until_failure = n;
      EXPECT_THAT([&] { render_with(*backend, lean_scene, options); },
                  ThrowsMessage<BackendError>(HasSubstr("too little memory")));
      ASSERT_EQ(card->used_bytes, 0U) << n;
    }
    EXPECT_TRUE(same_pixels(wanted, render_with(*backend, lean_scene, options)));
  }
}

TEST_F(SimulatedGpu, SaysWhenTheDriverIsTooOld) {
  card->driver_version = 11080;
  card->needed_driver_version = 12040;
  EXPECT_THAT([&] { render(lean_scene); },
              ThrowsMessage<BackendError>(AllOf(HasSubstr("too old"), HasSubstr("CUDA 11.8"), HasSubstr("CUDA 12.4"))));
}

TEST_F(SimulatedGpu, ReportsAFaultInAnyKernel) {
  for (const char* kernel : {"make_keys", "fit_nodes", "intersect", "point_lights", "resolve"}) {
    card->faulting_kernel = kernel;
    EXPECT_THAT([&] { render(lean_scene); }, ThrowsMessage<BackendError>(HasSubstr("a GPU kernel failed"))) << kernel;
    EXPECT_EQ(card->used_bytes, 0U);
  }
}

TEST_F(SimulatedGpu, StopsWhenTheSinkFails) {
  struct FullDisk : PixelSink {
    void put(const Rect& /*rect*/, const Pixel* /*pixels*/) override { throw std::range_error("full"); }
  } sink;
  const auto backend = make_cuda_sim_backend(card);
  EXPECT_THROW(backend->render(scene_from(""), {.width = 400, .height = 3000, .time_stages = true}, sink),
               std::range_error);
  EXPECT_LT(card->intersect_launches, 10);
  EXPECT_EQ(card->used_bytes, 0U);
}

TEST(SimulatedMemory, IsPoisonedAndOutOfTheHostsReach) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  SimMemory memory;
  void* block = memory.allocate(64);
  const volatile auto* words = static_cast<const Index*>(block);
  EXPECT_TRUE(memory.holds(block, 64));
  EXPECT_FALSE(memory.holds(block, 65));
  EXPECT_DEATH(std::exit(words[0] & 0), "");
  {
    const SimMemory::Access access(memory);
    EXPECT_GT(Index{words[15]}, max_primitives);
  }
  memory.release(block);
}

TEST(RealGpu, IsRefusedWithAReasonWhereThereIsNone) {
  const GpuList list = list_gpus();
  if (!list.gpus.empty()) GTEST_SKIP() << "there is a GPU";
  EXPECT_FALSE(list.why_none.empty());
  EXPECT_THAT([] { render_on("cuda", scene_from(""), {.width = 1, .height = 1}); },
              ThrowsMessage<BackendError>(HasSubstr(list.why_none)));
}

// Large enough for several waves, many blocks in each launch and every pass of the sort.
TEST(RealGpu, AgreesWithTheCpuOnALargeScene) {
  if (list_gpus().gpus.empty()) GTEST_SKIP() << list_gpus().why_none;
  const char* crowd =
      "#declare R = seed(1); #for (I, 1, 200000) sphere { <rand(R), rand(R) / 9, rand(R)> * 9 - <4, 1, 2>, 0.01 "
      "pigment { rgb 1 } } #end";
  const auto gpu = make_cuda_backend();
  for (const std::string& text : {std::string(lean_text), full_text}) {
    const Scene scene = scene_from(text + crowd);
    for (const Accel accel : {Accel::octree, Accel::grid}) {
      RenderOptions options{.width = 1600, .height = 1200, .samples = 2, .accel = accel};
      const Rendering wanted = render_on("cpu", scene, options), got = render_with(*gpu, scene, options);
      ASSERT_TRUE(shows_something(got));
      std::size_t off = 0;
      for (std::size_t i = 0; i < got.pixels.size(); ++i)
        off += max_component(abs(got.pixels[i].colour - wanted.pixels[i].colour)) <= 0.01F ? 0 : 1;
      EXPECT_LT(off, got.pixels.size() / 1000);
      options.queue_size = 50'000;
      EXPECT_EQ(std::memcmp(got.pixels.data(), render_with(*gpu, scene, options).pixels.data(),
                            got.pixels.size() * sizeof(Pixel)),
                0);
    }
  }
}

}  // namespace
}  // namespace wfrt
