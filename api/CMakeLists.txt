# The public library. It hides every symbol of the layers below, so they are free to change.
add_library(wfrt_api SHARED scene_builder.cpp wfrt.cpp)
add_library(wfrt::wfrt ALIAS wfrt_api)
set_target_properties(wfrt_api PROPERTIES OUTPUT_NAME wfrt EXPORT_NAME wfrt
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON INSTALL_RPATH_USE_LINK_PATH ON)
target_sources(wfrt_api PUBLIC FILE_SET HEADERS FILES wfrt/wfrt.h)
target_compile_features(wfrt_api INTERFACE cxx_std_17)
target_link_libraries(wfrt_api PRIVATE wfrt_tools)
target_link_options(wfrt_api PRIVATE LINKER:--exclude-libs,ALL)
