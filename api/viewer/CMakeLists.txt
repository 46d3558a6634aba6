set(type.html text/html)
set(type.css text/css)
set(type.js text/javascript)
set(type.svg image/svg+xml)
set(page_files "")
foreach(name gestures.js icon.svg index.html main.js saving.js screen.js server.js style.css)
  file(READ page/${name} text)
  cmake_path(GET name EXTENSION extension)
  string(APPEND page_files "\n{\"${name}\", \"${type${extension}}\", R\"page(${text})page\"},")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
endforeach()
configure_file(page_files.in page_files.cpp @ONLY)
# A change to the page then compiles nothing else.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The live view, which the command and the public library both use.
wfrt_layer(viewer USES engine SOURCES
  browser.cpp
  camera_block.cpp
  draft.cpp
  gate.cpp
  live_scene.cpp
  reply.cpp
  shot.cpp
  strip_sender.cpp
  view_renderer.cpp
  viewer.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(wfrt_viewer PRIVATE nlohmann_json::nlohmann_json Threads::Threads)

pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
wfrt_module(http http_module.cpp PkgConfig::HTTPLIB)

# No time is spent here, and JSON is slow to optimise. The user's own flags are left alone.
if(CMAKE_CXX_FLAGS_RELEASE STREQUAL default_release_flags)
  target_compile_options(wfrt_viewer PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
