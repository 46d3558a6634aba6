# wfrt-ptx is wfrt, with the PTX interpreter in the place of the CUDA runtime. scripts/ptx-check runs it.
add_library(ptx_interpreter SHARED
  cuda_runtime.cpp
  interpreter/activation.cpp
  interpreter/basic_blocks.cpp
  interpreter/decoder.cpp
  interpreter/device.cpp
  interpreter/global_memory.cpp
  interpreter/integer_handlers.cpp
  interpreter/memory_handlers.cpp
  interpreter/module.cpp
  interpreter/move_handlers.cpp
  interpreter/predicate_handlers.cpp
  interpreter/real_handlers.cpp
  interpreter/warp_handlers.cpp)
find_package(CUDAToolkit REQUIRED)
target_include_directories(ptx_interpreter PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(ptx_interpreter SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_compile_definitions(ptx_interpreter PRIVATE WFRT_PTX_FOLDER="${PROJECT_BINARY_DIR}/ptx")
# Under the driver's name, wfrt takes it for an installed driver. No other program may find it, so it has its own folder.
set_target_properties(ptx_interpreter PROPERTIES OUTPUT_NAME cuda SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# It comes before the static runtime, so the linker takes nothing from that.
add_executable(wfrt-ptx ${PROJECT_SOURCE_DIR}/tools/main.cpp)
target_link_libraries(wfrt-ptx PRIVATE ptx_interpreter wfrt_tools)
target_link_options(wfrt-ptx PRIVATE LINKER:--no-as-needed) # GNU ld would drop it, since main needs nothing of it
add_dependencies(wfrt-ptx wfrt)
