wfrt_layer(cpu_tbb USES wavefront)
find_package(TBB REQUIRED)
find_package(embree REQUIRED)
target_link_libraries(wfrt_cpu_tbb PRIVATE TBB::tbb embree)
target_compile_definitions(wfrt_cpu_tbb PRIVATE WFRT_EMBREE_MAJOR=${embree_VERSION_MAJOR})
# Packing the three floats of a vector into one register costs the scalar stages more shuffles than it saves.
target_compile_options(wfrt_cpu_tbb PRIVATE -fno-tree-slp-vectorize)
