# Builds on its own against an installed wfrt, and as part of wfrt's build.
cmake_minimum_required(VERSION 3.25)
project(wfrt_example LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(wfrt 0.1 REQUIRED)
endif()
add_executable(helix helix.cpp)
target_link_libraries(helix PRIVATE wfrt::wfrt)
