wfrt_layer(io USES core)
target_link_libraries(wfrt_io PUBLIC fmt::fmt)
