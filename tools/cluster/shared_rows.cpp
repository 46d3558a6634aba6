#include "tools/cluster/shared_rows.h"

#include <atomic>
#include <cstring>
#include <future>

namespace wfrt {
namespace {

enum Topic { pixels_topic, stats_topic };

constexpr std::chrono::microseconds mail_interval(100);

// What rank 0 tells the others before each picture.
struct RowOrder {
  bool more = false, new_scene = false;
  RenderOptions options;
  Settings settings;
};
static_assert(std::is_trivially_copyable_v<RowOrder>);

void broadcast_tables(Cluster& cluster, Scene& scene) {
  std::apply([&](auto&... tables) { (broadcast(cluster, tables), ...); }, Scene::arrays(scene));
}

// Gives each rank the lights of rank 0's options. `lights` holds them.
void broadcast_lights(Cluster& cluster, RenderOptions& options, std::vector<Light>& lights) {
  if (!options.lights) return;
  if (cluster.rank == 0) lights.assign(options.lights->begin(), options.lights->end());
  broadcast(cluster, lights);
  options.lights = Span<Light>{lights.data(), static_cast<Index>(lights.size())};
}

Rect traced_rect(const RenderOptions& options) {
  return options.region.value_or(Rect{0, 0, options.width, options.height});
}

void trace_bands(const Cluster& cluster, const Scene& scene, std::unique_ptr<PreparedScene>& prepared,
                 RenderOptions options, Engine& engine, PixelSink& sink, JobStats& stats) {
  // More bands even out the work, but each waits for its slowest tile, and repeats the prepasses.
  constexpr int least_band_pixels = 1024;
  const Settings& settings = options.settings ? *options.settings : scene.settings;
  const int most_bands =
      settings.radiosity.enabled || settings.photons.enabled || settings.look.maps_occlusion() ? 1 : 8;
  const Rect whole = traced_rect(options);
  const int bands = clamp(static_cast<int>(whole.area() / cluster.size / least_band_pixels), 1, most_bands);
  for (const Rect& band : bands_of_rank(whole, cluster.rank, cluster.size, bands)) {
    options.region = band;
    stats.add(engine.render(scene, prepared, options, sink));
  }
}

// Mails pieces in bundles, each piece a Rect and its pixels.
class PixelSender : public PixelSink {
 public:
  explicit PixelSender(Cluster& cluster) : cluster_(cluster) {}

  void put(const Rect& rect, const Pixel* pixels) override {
    const std::lock_guard lock(mutex_);
    const int rows_at_once = max(static_cast<int>(bundle_bytes / sizeof(Pixel)) / max(rect.width, 1), 1);
    for (int row = 0; row < rect.height; row += rows_at_once) {
      const Rect piece{rect.x, rect.y + row, rect.width, min(rows_at_once, rect.height - row)};
      bundle_.append(reinterpret_cast<const char*>(&piece), sizeof piece);
      bundle_.append(reinterpret_cast<const char*>(pixels + row * rect.width), piece.area() * sizeof(Pixel));
      if (bundle_.size() >= bundle_bytes) flush();
    }
  }

  void flush() {
    if (!bundle_.empty()) cluster_.send(pixels_topic, bundle_);
    bundle_.clear();
  }

 private:
  static constexpr std::size_t bundle_bytes = 1 << 18;

  Cluster& cluster_;
  std::mutex mutex_;
  std::string bundle_;
};

// Counts down the pixels that the picture still lacks.
class PixelCollector : public PixelSink {
 public:
  PixelCollector(PixelSink& sink, int pixels) : sink_(sink), lacking_(pixels) {}

  void put(const Rect& rect, const Pixel* pixels) override {
    if (stopped) throw std::runtime_error("another rank's pixels could not be written");
    sink_.put(rect, pixels);
    lacking_ -= rect.area();
  }
  void report_prepass(const char* name, double share) override { sink_.report_prepass(name, share); }

  void collect(Cluster& cluster) {
    std::string bundle;
    while (lacking_ > 0 && !stopped) {
      if (cluster.receive(pixels_topic, bundle))
        unpack(bundle);
      else
        std::this_thread::sleep_for(mail_interval);
    }
  }

  std::atomic<bool> stopped = false;

 private:
  void unpack(const std::string& bundle) {
    std::vector<Pixel> pixels;
    for (std::size_t at = 0; at < bundle.size(); at += sizeof(Rect) + pixels.size() * sizeof(Pixel)) {
      Rect rect;
      std::memcpy(&rect, &bundle[at], sizeof rect);
      pixels.resize(static_cast<std::size_t>(rect.area()));
      std::memcpy(pixels.data(), &bundle[at + sizeof rect], pixels.size() * sizeof(Pixel));
      put(rect, pixels.data());
    }
  }

  PixelSink& sink_;
  std::atomic<int> lacking_;
};

}  // namespace

std::vector<Rect> bands_of_rank(const Rect& whole, int rank, int ranks, int rounds) {
  std::vector<Rect> bands;
  const auto top_of = [&](long band) { return static_cast<int>(whole.height * band / (long{ranks} * rounds)); };
  for (int round = 0; round < rounds; ++round) {
    const int band = round * ranks + (round % 2 == 0 ? rank : ranks - 1 - rank);
    const int top = top_of(band), bottom = top_of(band + 1);
    if (bottom > top) bands.push_back({whole.x, whole.y + top, whole.width, bottom - top});
  }
  return bands;
}

void lead_rows(Cluster& cluster, Scene& scene, std::unique_ptr<PreparedScene>& prepared, RenderOptions options,
               Engine& engine, PixelSink& sink, JobStats& stats) {
  RowOrder order{true, !prepared, options, scene.settings};
  cluster.broadcast(&order, sizeof order);
  if (order.new_scene) broadcast_tables(cluster, scene);
  std::vector<Light> lights;
  broadcast_lights(cluster, options, lights);

  PixelCollector collector(sink, traced_rect(options).area());
  // Whichever of the two threads fails first stops the other, and its error is the one to report.
  std::exception_ptr failure;
  const auto guarded = [&](auto work) {
    try {
      work();
    } catch (...) {
      if (!collector.stopped.exchange(true)) failure = std::current_exception();
    }
  };
  std::thread mail([&] { guarded([&] { collector.collect(cluster); }); });
  guarded([&] { trace_bands(cluster, scene, prepared, options, engine, collector, stats); });
  mail.join();
  if (failure) std::rethrow_exception(failure);
}

void dismiss_ranks(Cluster& cluster) {
  RowOrder order;
  cluster.broadcast(&order, sizeof order);
}

void follow_rows(Cluster& cluster, int threads, Engine& engine, JobStats& stats) {
  Scene scene;
  std::unique_ptr<PreparedScene> prepared;
  std::vector<Light> lights;
  for (RowOrder order; cluster.broadcast(&order, sizeof order), order.more;) {
    if (order.new_scene) {
      prepared.reset();
      scene.settings = order.settings;
      broadcast_tables(cluster, scene);
    }
    broadcast_lights(cluster, order.options, lights);
    order.options.threads = threads;
    PixelSender sender(cluster);
    trace_bands(cluster, scene, prepared, order.options, engine, sender, stats);
    sender.flush();
  }
}

void gather_stats(Cluster& cluster, JobStats& stats) {
  if (cluster.rank != 0) return cluster.send(stats_topic, stats_as_json(stats));
  for (std::string text; stats.ranks < cluster.size;) {
    if (cluster.receive(stats_topic, text))
      stats.add(stats_from_json(text));
    else
      std::this_thread::sleep_for(mail_interval);
  }
}

}  // namespace wfrt
