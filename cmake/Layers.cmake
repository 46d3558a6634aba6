# wfrt_layer(NAME [USES layer...] [EXCLUDE regex])
# Makes the library wfrt_NAME from the .cpp files below the current folder. A layer's include path holds links to its
# own folder and to those of the layers that it USES, so an include of any other layer does not compile.
function(wfrt_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" EXCLUDE USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(layer_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${layer_EXCLUDE})
  endif()
  add_library(wfrt_${name} STATIC ${sources})

  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
  target_include_directories(wfrt_${name} PUBLIC $<BUILD_INTERFACE:${root}>)

  list(TRANSFORM layer_USES PREPEND wfrt_)
  target_link_libraries(wfrt_${name} PUBLIC ${layer_USES})
endfunction()
