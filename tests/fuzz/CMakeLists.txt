# wfrt_fuzzer(NAME.cpp library...) makes the libFuzzer program fuzz_NAME.
function(wfrt_fuzzer source)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

wfrt_fuzzer(pov.cpp wfrt_io)
wfrt_fuzzer(mesh.cpp wfrt_io)
wfrt_fuzzer(image.cpp wfrt_io)
wfrt_fuzzer(ini.cpp wfrt_tools)

# The dictionary of the .pov fuzzer: every reserved word, and the pieces of syntax between them.
file(READ ${PROJECT_SOURCE_DIR}/io/pov/language/keywords.h keywords)
string(REGEX MATCHALL "[WE][A-Z]+\\([a-z0-9_]+\\)" keywords "${keywords}")
list(TRANSFORM keywords REPLACE ".*\\((.*)\\)" "\" \\1 \"")
list(JOIN keywords "\n" keywords)
file(WRITE ${PROJECT_BINARY_DIR}/pov.dict
  "${keywords}\n\"#end \"\n\"#declare A=\"\n\"<0,0,0>\"\n\"1e30\"\n\"1e-30\"\n\"(1/0)\"\n\"{A}\"\n\"[0]\"\n")
