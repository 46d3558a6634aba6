# The libraries behind images, mesh files and Lua scenes.
include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Lua 5.4 EXACT REQUIRED)
find_package(FastFloat REQUIRED)
find_package(Freetype REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(TINYGLTF REQUIRED IMPORTED_TARGET tinygltf)
target_include_directories(wfrt_io SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(wfrt_io PRIVATE
  FastFloat::fast_float Freetype::Freetype GIF::GIF JPEG::JPEG
  PNG::PNG TBB::tbb ZLIB::ZLIB PkgConfig::ISAL PkgConfig::TINYGLTF ${LUA_LIBRARIES} ${CMAKE_DL_LIBS})
set_source_files_properties(image/png_format.cpp PROPERTIES COMPILE_OPTIONS -fopenmp-simd)

file(RELATIVE_PATH modules_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/wfrt)
set_property(SOURCE base/module.cpp PROPERTY COMPILE_DEFINITIONS
  WFRT_MODULES_FROM_PROGRAM="${modules_from_program}")

# wfrt_module(NAME SOURCE library...) makes wfrt-NAME.so, which io/base/module.h loads.
function(wfrt_module name source)
  add_library(wfrt_${name}_module MODULE ${source})
  set_target_properties(wfrt_${name}_module PROPERTIES PREFIX "" OUTPUT_NAME wfrt-${name}
    INSTALL_RPATH_USE_LINK_PATH ON)
  target_link_libraries(wfrt_${name}_module PRIVATE wfrt_core ${ARGN})
  add_dependencies(wfrt_io wfrt_${name}_module)
  install(TARGETS wfrt_${name}_module LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/wfrt)
endfunction()

wfrt_module(tiff image/tiff_module.cpp TIFF::TIFF)

# Not through its CMake package, which on Debian fails unless its command-line tools are installed too.
pkg_check_modules(OIIO IMPORTED_TARGET OpenImageIO>=2.4)
if(OIIO_FOUND)
  wfrt_module(images image/oiio_module.cpp PkgConfig::OIIO)
  target_compile_definitions(wfrt_io INTERFACE $<BUILD_INTERFACE:WFRT_HAS_IMAGE_MODULE>)
else()
  message(STATUS "No OpenImageIO: wfrt will read only PNG, JPEG, GIF, BMP and TIFF, and write only PNG, JPEG and PPM")
endif()
