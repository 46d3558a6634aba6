# The engine, which the command and the public library both use.
wfrt_layer(engine USES io cpu_tbb cuda SOURCES
  engine/camera_moves.cpp
  engine/colours.cpp
  engine/director.cpp
  engine/engine.cpp
  engine/exposure.cpp
  engine/load_scene.cpp
  engine/look.cpp
  engine/names.cpp
  engine/options.cpp
  engine/subject.cpp)
add_subdirectory(viewer)

# The soname is the ABI version: the line of abi-versions.txt that has the digest of the public header's declarations.
# A struct thus cannot change while the soname stays.
file(READ wfrt/wfrt.h declarations)
string(REGEX REPLACE "//[^\n]*|[ \r\n]" "" declarations "${declarations}")
string(SHA1 digest "${declarations}")
file(STRINGS abi-versions.txt known REGEX "^[0-9]+ ${digest}$")
if(NOT known MATCHES "^([0-9]+) ")
  message(FATAL_ERROR "The declarations in api/wfrt/wfrt.h have changed. Add a line to api/abi-versions.txt with the "
    "next number and the digest ${digest}")
endif()
set(abi_version ${CMAKE_MATCH_1})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS wfrt/wfrt.h abi-versions.txt)

# The public library. It hides every symbol of the layers below, so they are free to change.
add_library(wfrt_api SHARED
  arguments.cpp
  builder/items_as_objects.cpp
  builder/items_as_text.cpp
  builder/scene_builder.cpp
  builder/volume.cpp
  live_view.cpp
  movie.cpp
  picture.cpp
  renderer.cpp
  scene.cpp
  settings.cpp)
add_library(wfrt::wfrt ALIAS wfrt_api)
set_target_properties(wfrt_api PROPERTIES OUTPUT_NAME wfrt EXPORT_NAME wfrt
  VERSION ${abi_version}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH} SOVERSION ${abi_version}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON INSTALL_RPATH_USE_LINK_PATH ON)
target_sources(wfrt_api PUBLIC FILE_SET HEADERS FILES wfrt/wfrt.h)
target_compile_features(wfrt_api INTERFACE cxx_std_17)
target_link_libraries(wfrt_api PRIVATE wfrt_viewer)
target_link_options(wfrt_api PRIVATE LINKER:--exclude-libs,ALL)
