# wfrt_layer(NAME [USES layer...] SOURCES source...)
# Makes the library wfrt_NAME. Headers are included by their path from the project's root, and scripts/check-layers
# checks which folders include which.
function(wfrt_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;SOURCES")
  add_library(wfrt_${name} STATIC ${layer_SOURCES})
  target_include_directories(wfrt_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  list(TRANSFORM layer_USES PREPEND wfrt_)
  target_link_libraries(wfrt_${name} PUBLIC ${layer_USES})
endfunction()
