// The Cluster over MPI. MPI's default handler ends all ranks on an error, so no call's result needs a check.
#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include "tools/cluster/cluster.h"

namespace wfrt {
namespace {

// MPI_Wait would spin, and take a core from a rank that is still at work.
void sleep_until_done(MPI_Request& request) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;)
    if (std::chrono::steady_clock::now() - start > 100us) std::this_thread::sleep_for(100us);
}

class MpiCluster : public Cluster {
 public:
  MpiCluster() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank);
    MPI_Comm_size(machine, &local_size);
    MPI_Comm_free(&machine);
  }

  bool all_have(std::uint64_t value) override {
    std::array<std::uint64_t, 2> common{value, ~value};
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Iallreduce(MPI_IN_PLACE, common.data(), 2, MPI_UINT64_T, MPI_BAND, MPI_COMM_WORLD, &request);
    sleep_until_done(request);
    return common[0] == ~common[1];
  }

  void broadcast(void* bytes, std::size_t count) override {
    constexpr std::size_t piece = 1 << 30;  // MPI counts in int
    all_have(0);                            // waits gently for rank 0; the copying itself then goes at full speed
    for (std::size_t at = 0; at < count; at += piece)
      MPI_Bcast(static_cast<char*>(bytes) + at, static_cast<int>(std::min(piece, count - at)), MPI_BYTE, 0,
                MPI_COMM_WORLD);
  }

  void send(int topic, const std::string& message) override {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(message.data(), static_cast<int>(message.size()), MPI_BYTE, 0, topic, MPI_COMM_WORLD, &request);
    sleep_until_done(request);
  }

  bool receive(int topic, std::string& message) override {
    int waiting = 0, count = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, topic, MPI_COMM_WORLD, &waiting, &status);
    if (waiting == 0) return false;
    MPI_Get_count(&status, MPI_BYTE, &count);
    message.resize(static_cast<std::size_t>(count));
    MPI_Recv(message.data(), count, MPI_BYTE, status.MPI_SOURCE, topic, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return true;
  }

  void finish() override {
    all_have(0);
    MPI_Finalize();
  }

  void abort(int status) override { MPI_Abort(MPI_COMM_WORLD, status); }
};

}  // namespace
}  // namespace wfrt

// Null if MPI does not allow threads.
extern "C" wfrt::Cluster* wfrt_module() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  return provided >= MPI_THREAD_SERIALIZED ? new wfrt::MpiCluster : nullptr;
}
