# Run by CPack on the installed files: makes them what Debian's policy asks of a package.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)
set(doc ${usr}/share/doc/${CPACK_PACKAGE_NAME})

# C libraries and the C++ runtime keep their names from release to release, so the package depends on them and
# gets their updates. Libraries written in C++ do not, so they stay bundled.
file(GLOB bundled ${usr}/${CPACK_GCSMITH_BUNDLED}/*)
set(depended_on "")
foreach(library ${bundled})
  execute_process(COMMAND objdump --private-headers ${library} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  if(NOT headers MATCHES "NEEDED +libstdc")
    list(APPEND depended_on ${library})
  endif()
endforeach()
file(REMOVE ${depended_on})

file(REMOVE ${doc}/LICENSE)
string(TIMESTAMP year "%Y" UTC)
file(WRITE ${doc}/copyright
     "Copyright ${year} ${CPACK_PACKAGE_VENDOR}.\n\n"
     "gcsmith is under the Apache License, version 2.0, which is in\n/usr/share/common-licenses/Apache-2.0.\n\n"
     "The terms of the libraries that it bundles or has compiled in are in\n"
     "/usr/share/doc/${CPACK_PACKAGE_NAME}/licences.\n")

set(ENV{LC_ALL} C)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "${CPACK_PACKAGE_NAME} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * CHANGELOG.md, beside this file, lists the changes.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
execute_process(COMMAND gzip --best --no-name ${doc}/changelog ${usr}/share/man/man1/gcsmith.1
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
