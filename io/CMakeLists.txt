wfrt_layer(io USES core EXCLUDE /io/modules/)
target_link_libraries(wfrt_io PUBLIC fmt::fmt)
include(Libraries.cmake)
