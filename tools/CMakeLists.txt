wfrt_layer(tools USES engine viewer SOURCES
  cli/arguments.cpp
  cli/look_options.cpp
  cli/options.cpp
  cluster/cluster.cpp
  cluster/shared_rows.cpp
  command.cpp
  job/frames.cpp
  job/job_files.cpp
  job/load.cpp
  job/messages.cpp
  job/output_names.cpp
  job/progress.cpp
  job/stats.cpp
  job/time_limit.cpp
  job/values.cpp
  povray/arguments.cpp
  povray/ini.cpp
  povray/keys.cpp
  povray/switches.cpp
  render/frame_reader.cpp
  render/render.cpp
  render/resume.cpp
  render/sequence.cpp
  study/bench.cpp
  study/compare.cpp
  study/feature_scenes.cpp
  study/heatmap.cpp
  study/info.cpp
  study/knot_scenes.cpp
  study/levels.cpp
  study/measure.cpp
  study/report.cpp
  study/report_json.cpp
  study/report_page.cpp
  study/row_memory.cpp
  study/setup.cpp
  study/thumbnail.cpp
  view/view.cpp)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(wfrt_tools PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json PNG::PNG Threads::Threads)
target_compile_definitions(wfrt_tools PRIVATE WFRT_VERSION="${PROJECT_VERSION}")
# No time is spent in this layer, and its libraries are slow to optimise. The user's own flags are left alone.
if(CMAKE_CXX_FLAGS_RELEASE STREQUAL default_release_flags)
  target_compile_options(wfrt_tools PRIVATE $<$<CONFIG:Release>:-O1>)
endif()

add_executable(wfrt main.cpp)
target_link_libraries(wfrt PRIVATE wfrt_tools)

if(WFRT_MPI)
  find_package(MPI COMPONENTS C)
endif()
if(MPI_FOUND)
  wfrt_module(mpi cluster/mpi_module.cpp MPI::MPI_C)
  target_compile_definitions(wfrt_mpi_module PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()
