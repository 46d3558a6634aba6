#include "tools/cluster.h"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "io/module.h"
#include "tools/arguments.h"

namespace wfrt {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool launched_as_rank(const std::vector<std::string>& words) {
  if (environment("WFRT_MPI") == "0") return false;
  // A simulation under mpirun that calls povray hands its variables down, but has the rank's place in MPI itself.
  if (called_as_povray(words) && !environment("OMPI_COMMAND").starts_with("povray")) return false;
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"})
    if (!environment(name).empty()) return environment(name) != "1";
  return false;
}

}  // namespace

std::unique_ptr<Cluster> join_cluster(const std::vector<std::string>& words) {
  if (!launched_as_rank(words)) return nullptr;
  const char* advice = "set WFRT_MPI=0 if each rank should work alone";
  const void* entry = nullptr;
  try {
    entry = load_module("mpi", "MPI", "sharing work between ranks");
  } catch (const std::runtime_error& error) {
    throw BackendError(fmt::format("{}; {}", error.what(), advice));
  }
  std::unique_ptr<Cluster> cluster(reinterpret_cast<Cluster* (*)()>(const_cast<void*>(entry))());
  if (cluster == nullptr) throw BackendError(fmt::format("this MPI library does not allow threads; {}", advice));
  if (cluster->size == 1) {
    cluster->finish();
    throw BackendError(fmt::format("MPI does not see the other ranks: try srun --mpi=pmix, or {}", advice));
  }

  std::string task = std::filesystem::current_path().string();
  for (std::size_t i = 1; i < words.size(); ++i) task += '\0' + words[i];
  if (cluster->all_have(std::hash<std::string>()(task))) return cluster;
  cluster->finish();
  return nullptr;
}

}  // namespace wfrt
