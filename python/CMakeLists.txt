# The Python package is the install component `python`. Its folder is laid out as a prefix, with bin/, lib/ and share/,
# so the modules and the include files are found as in any installation.
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# The library and the command share one file, so that the package holds the CUDA kernels once.
add_library(wfrt_whole SHARED native/command.cpp $<TARGET_OBJECTS:wfrt_api>)
target_include_directories(wfrt_whole INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(wfrt_whole PRIVATE wfrt_tools)
target_link_options(wfrt_whole PRIVATE LINKER:--exclude-libs,ALL)

add_executable(wfrt_launcher native/launcher.cpp)
target_link_libraries(wfrt_launcher PRIVATE wfrt_whole)

nanobind_add_module(wfrt_extension NB_SUPPRESS_WARNINGS native/module.cpp)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(nanobind-static PRIVATE -w)
target_compile_definitions(wfrt_extension PRIVATE WFRT_VERSION="${PROJECT_VERSION}")
target_link_libraries(wfrt_extension PRIVATE wfrt_whole)

set_target_properties(wfrt_whole PROPERTIES OUTPUT_NAME wfrt-whole INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(wfrt_launcher PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
set_target_properties(wfrt_extension PROPERTIES OUTPUT_NAME _native INSTALL_RPATH $ORIGIN/lib)
set_target_properties(wfrt_launcher PROPERTIES OUTPUT_NAME wfrt RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(CMAKE_INSTALL_MESSAGE NEVER)
set(in_package COMPONENT python EXCLUDE_FROM_ALL)
get_target_property(modules wfrt_io MANUALLY_ADDED_DEPENDENCIES)
install(TARGETS wfrt_extension DESTINATION wfrt ${in_package})
install(TARGETS wfrt_launcher DESTINATION wfrt/bin ${in_package})
install(TARGETS wfrt_whole DESTINATION wfrt/lib ${in_package})
install(TARGETS ${modules} DESTINATION wfrt/lib/wfrt ${in_package})
install(DIRECTORY wfrt wfrt_command DESTINATION . ${in_package} PATTERN __pycache__ EXCLUDE)

# build/site-packages holds the package for the tests.
add_custom_target(wfrt_python ALL
  COMMAND ${CMAKE_COMMAND} -DCMAKE_INSTALL_COMPONENT=python -DCMAKE_INSTALL_PREFIX=${PROJECT_BINARY_DIR}/site-packages
    -P cmake_install.cmake
  DEPENDS wfrt_extension wfrt_launcher)
