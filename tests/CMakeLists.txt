include(GoogleTest)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)

function(wfrt_test_options target)
  # Tests spend their time in the libraries; optimising their own code would only slow the build.
  target_compile_options(${target} PRIVATE -O0)
  target_compile_definitions(${target} PRIVATE WFRT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
endfunction()

# wfrt_tests(NAME USES library... SOURCES source...)
# Makes the program test_NAME. CTest lists each of its tests, under the label NAME.
function(wfrt_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "USES;SOURCES")
  add_executable(test_${name} ${tests_SOURCES})
  wfrt_test_options(test_${name})
  target_link_libraries(test_${name} PRIVATE ${tests_USES} GTest::gmock_main)
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${name})
endfunction()

add_library(test_rendering STATIC support/rendering.cpp)
wfrt_test_options(test_rendering)
target_link_libraries(test_rendering PUBLIC wfrt_io wfrt_cpu_tbb wfrt_cuda GTest::gmock)

wfrt_tests(core_function USES wfrt_io SOURCES core/function/function_test.cpp)
wfrt_tests(core_intersect USES wfrt_io SOURCES core/intersect/solid_filter_test.cpp)
wfrt_tests(core_math USES wfrt_io SOURCES
  core/math/estimate_test.cpp
  core/math/fast_math_test.cpp
  core/math/roots_test.cpp)
wfrt_tests(core_shapes USES wfrt_io SOURCES
  core/shapes/known_values_test.cpp
  core/shapes/properties_test.cpp)
wfrt_tests(core_texture USES wfrt_io SOURCES
  core/texture/image_test.cpp
  core/texture/pattern_test.cpp
  core/texture/texture_test.cpp)
wfrt_tests(wavefront USES test_rendering SOURCES
  wavefront/accel/accelerator_test.cpp
  wavefront/stages/reflect_refract/bounce_test.cpp
  wavefront/cpe473_images_test.cpp
  wavefront/integrator/growing_queues_test.cpp
  wavefront/stages/shadow/light_test.cpp
  wavefront/measured_rules_test.cpp
  wavefront/outside_the_tree_test.cpp
  wavefront/prepared_scene_test.cpp
  wavefront/integrator/reproducibility_test.cpp
  wavefront/stages/film/sampling_test.cpp
  wavefront/stages/generate/mesh_camera_test.cpp
  wavefront/stages/medium/media_test.cpp
  wavefront/stages/photons/photons_test.cpp
  wavefront/stages/reflect_refract/disperse_test.cpp
  wavefront/stages/subsurface/subsurface_test.cpp
  wavefront/scene_files_test.cpp)
wfrt_tests(backends_cuda USES test_rendering SOURCES backends/cuda/card_test.cpp)
wfrt_tests(pictures USES test_rendering SOURCES pictures/pictures_test.cpp)
wfrt_tests(io_flatten USES wfrt_io SOURCES
  io/flatten/bulk_test.cpp
  io/flatten/coincidence_test.cpp
  io/flatten/csg_test.cpp
  io/flatten/instancing_test.cpp
  io/flatten/scene_assembler_test.cpp)
wfrt_tests(io_gltf USES wfrt_io nlohmann_json::nlohmann_json SOURCES io/gltf/gltf_scene_test.cpp)
wfrt_tests(io_image USES wfrt_io SOURCES
  io/image/formats_test.cpp
  io/image/image_test.cpp)
wfrt_tests(io_lua USES wfrt_io SOURCES io/lua/lua_scene_test.cpp)
wfrt_tests(io_mesh USES wfrt_io SOURCES
  io/mesh/mesh_file_test.cpp
  io/mesh/point_cloud_test.cpp)
wfrt_tests(io_movie USES wfrt_io SOURCES io/movie/movie_writer_test.cpp)
wfrt_tests(io_pov USES wfrt_io SOURCES
  io/pov/language/compiled_expression_test.cpp
  io/pov/language/language_test.cpp
  io/pov/leniency_test.cpp
  io/pov/scene_statements_test.cpp)
wfrt_tests(api_engine USES wfrt_engine test_rendering SOURCES
  api/engine/camera_test.cpp
  api/engine/look_test.cpp
  api/engine/engine_test.cpp)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
wfrt_tests(api_viewer USES wfrt_viewer PkgConfig::HTTPLIB nlohmann_json::nlohmann_json SOURCES
  api/viewer/viewer_test.cpp)
wfrt_tests(api USES wfrt::wfrt SOURCES
  api/api_test.cpp
  api/renderer_test.cpp
  api/scene_builder_test.cpp)
wfrt_tests(tools USES wfrt_tools nlohmann_json::nlohmann_json SOURCES
  tools/command_test.cpp
  tools/job/safety_test.cpp
  tools/povray/povray_test.cpp
  tools/render/animation_test.cpp
  tools/render/movie_test.cpp
  tools/study/difference_test.cpp
  tools/study/study_test.cpp)
add_dependencies(test_tools wfrt)
target_compile_definitions(test_tools PRIVATE WFRT_PROGRAM="$<TARGET_FILE:wfrt>"
  WFRT_MPIRUN="$<$<TARGET_EXISTS:wfrt_mpi_module>:${MPIEXEC_EXECUTABLE}>")

# The viewer's tests are clients of the program. The Python must have Pillow and Selenium, as Debian's own does.
set(WFRT_TEST_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that runs the viewer's tests")
foreach(name server browser)
  add_test(NAME viewer_${name} COMMAND ${WFRT_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/api/viewer/${name}_test.py)
  set_tests_properties(viewer_${name} PROPERTIES LABELS viewer ENVIRONMENT WFRT=$<TARGET_FILE:wfrt>)
endforeach()

if(WFRT_PYTHON)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -m pytest --quiet ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python PROPERTIES LABELS python ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/site-packages)
endif()

add_executable(single_rays benchmarks/single_rays.cpp)
target_link_libraries(single_rays PRIVATE wfrt_tools)

if(TARGET wfrt_lean_kernels)
  add_subdirectory(ptx)
endif()
