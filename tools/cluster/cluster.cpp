#include "tools/cluster/cluster.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "io/base/module.h"
#include "tools/cli/arguments.h"

namespace wfrt {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// The shell of `srun --pty` hands the variables of a rank down to all that is typed there. The tasks of a further srun
// get them too, but are the children of Slurm's daemon.
bool is_in_slurm_shell() {
  if (environment("SLURM_PTY_PORT").empty() || !environment("OMPI_COMM_WORLD_SIZE").empty()) return false;
  std::string parent;
  std::ifstream(fmt::format("/proc/{}/comm", getppid())) >> parent;
  return parent != "slurmstepd" && parent != "hydra_pmi_proxy";
}

// MPI starts only once for each rank, and aborts the second time. The first wfrt of a script leaves a mark in the
// launcher's folder, which goes when the job ends.
bool claim_rank() {
  const std::filesystem::path folder = environment("PMIX_SERVER_TMPDIR");
  if (folder.empty()) return true;
  const auto mark = folder / fmt::format("wfrt-{}-{}", environment("PMIX_NAMESPACE"), environment("PMIX_RANK"));
  const int file = open(mark.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) return errno != EEXIST;
  close(file);
  return true;
}

// Null if nothing is known to stand in the way.
const char* why_mpi_cannot_start() {
  if ((environment("OMPI_COMM_WORLD_SIZE") + environment("PMI_SIZE") + environment("PMIX_RANK")).empty())
    return "srun has not set up MPI (try srun --mpi=pmix)";
  return claim_rank() ? nullptr : "MPI starts only once for each launch (give each wfrt its own mpirun)";
}

bool launched_as_rank(const std::vector<std::string>& words) {
  if (environment("WFRT_MPI") == "0" || is_in_slurm_shell()) return false;
  // A simulation under mpirun that calls povray hands its variables down, but has the rank's place in MPI itself.
  if (called_as_povray(words) && !environment("OMPI_COMMAND").starts_with("povray")) return false;
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"})
    if (!environment(name).empty()) return environment(name) != "1";
  return false;
}

}  // namespace

std::unique_ptr<Cluster> join_cluster(const std::vector<std::string>& words,
                                      const std::function<void(const std::string&)>& warn) {
  if (!launched_as_rank(words)) return nullptr;
  if (const char* reason = why_mpi_cannot_start()) {
    warn(fmt::format("this rank works alone, since {}; WFRT_MPI=0 asks for that", reason));
    return nullptr;
  }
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
  const bool same_task = cluster->all_have(std::hash<std::string>()(task));
  if (same_task && cluster->all_have(std::hash<std::string>()(environment(options_variable)))) return cluster;
  cluster->finish();
  if (same_task)
    throw UsageError(fmt::format("the ranks differ in {0}; pass it on with mpirun -x {0}", options_variable));
  return nullptr;
}

}  // namespace wfrt
