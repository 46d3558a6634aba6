wfrt_layer(core)
# Packing a vector's numbers into one register costs scalar code more shuffles and stalled loads than it saves.
target_compile_options(wfrt_core PRIVATE -fno-tree-slp-vectorize)
