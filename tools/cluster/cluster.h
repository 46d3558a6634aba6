// The processes that mpirun or srun started for one job. MPI itself is in a module, which is loaded only then.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace wfrt {

// No two threads may call at once. All ranks must make the calls that say "all", and in the same order.
class Cluster {
 public:
  virtual ~Cluster() = default;

  // All: whether each rank has this value.
  virtual bool all_have(std::uint64_t value) = 0;
  // All: gives each rank the bytes of rank 0.
  virtual void broadcast(void* bytes, std::size_t count) = 0;
  // To rank 0, which receives a rank's messages of one `topic` in their order.
  virtual void send(int topic, const std::string& message) = 0;
  // On rank 0: the next message of the topic from any rank. False if none is waiting.
  virtual bool receive(int topic, std::string& message) = 0;
  // All: waits for the others, and leaves.
  virtual void finish() = 0;
  // Ends every rank.
  virtual void abort(int status) = 0;

  int rank = 0, size = 1;
  int local_rank = 0, local_size = 1;  // among the ranks on this machine
};

// Null unless a launcher started several ranks with these same `words` in the same folder, and MPI can start.
// Throws a BackendError if this build has no MPI.
std::unique_ptr<Cluster> join_cluster(const std::vector<std::string>& words,
                                      const std::function<void(const std::string&)>& warn);

}  // namespace wfrt
