# Run by CPack once the files are in place. CPack's own search for libraries would require those of every module, but
# wfrt works without OpenImageIO and Open MPI, which bring in some hundred packages.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
file(GLOB_RECURSE required ${CPACK_TEMPORARY_DIRECTORY}/*)
list(FILTER required INCLUDE REGEX "(/bin/wfrt|\\.so)$")
set(optional_modules "/wfrt-(images|mpi)\\.so$")
set(recommended ${required})
list(FILTER recommended INCLUDE REGEX ${optional_modules})
list(FILTER required EXCLUDE REGEX ${optional_modules})

file(WRITE ${CPACK_TOPLEVEL_DIRECTORY}/debian/control "") # dpkg-shlibdeps wants one
execute_process(COMMAND dpkg-shlibdeps --ignore-missing-info -O -dDepends ${required} -dRecommends ${recommended}
  WORKING_DIRECTORY ${CPACK_TOPLEVEL_DIRECTORY} OUTPUT_VARIABLE fields ERROR_VARIABLE complaints RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "dpkg-shlibdeps failed: ${failed}\n${complaints}")
endif()
string(REGEX MATCH "Depends=([^\n]*)" line "${fields}")
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${CMAKE_MATCH_1}")
if(fields MATCHES "Recommends=([^\n]*)")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "${CMAKE_MATCH_1}")
endif()
