// One picture traced by all ranks. Rank 0 reads the scene and writes the picture; only it needs the files.
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include "api/engine/engine.h"
#include "tools/cluster/cluster.h"
#include "tools/job/stats.h"

namespace wfrt {

// Gives each rank the items of rank 0.
template <class T>
void broadcast(Cluster& cluster, std::vector<T>& items) {
  static_assert(std::is_trivially_copyable_v<T>);
  std::size_t count = items.size();
  cluster.broadcast(&count, sizeof count);
  items.resize(count);
  cluster.broadcast(items.data(), count * sizeof(T));
}

// The rows of `whole` that a rank traces: `rounds` bands, dealt to and fro so that all get about the same work.
std::vector<Rect> bands_of_rank(const Rect& whole, int rank, int ranks, int rounds);

// On rank 0: sends the scene to the others, traces its own bands and passes all pixels to the sink. If `prepared`
// is set, the scene is that of the call before, which all ranks still have.
void lead_rows(Cluster& cluster, Scene& scene, std::unique_ptr<PreparedScene>& prepared, RenderOptions options,
               Engine& engine, PixelSink& sink, JobStats& stats);
// On rank 0: there are no more pictures.
void dismiss_ranks(Cluster& cluster);
// On the other ranks: traces bands of pictures until it is dismissed.
void follow_rows(Cluster& cluster, int threads, Engine& engine, JobStats& stats);

// All: adds the other ranks' figures to those of rank 0.
void gather_stats(Cluster& cluster, JobStats& stats);

}  // namespace wfrt
