# The program is installed with the shared libraries that it was built on, so it needs only the C library.
include(GNUInstallDirs)
set(bundled ${CMAKE_INSTALL_LIBDIR}/gcsmith)
set_target_properties(gcsmith PROPERTIES INSTALL_RPATH "$ORIGIN/../${bundled}")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # RPATH, unlike RUNPATH, also holds for what those libraries need.
  target_link_options(gcsmith PRIVATE LINKER:--disable-new-dtags)
endif()
set(not_bundled "^ld-" "^lib(c|m|dl|rt|pthread)[.]so")
install(TARGETS gcsmith RUNTIME_DEPENDENCY_SET libraries COMPONENT program)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION ${bundled} COMPONENT program PRE_EXCLUDE_REGEXES ${not_bundled})

add_custom_command(TARGET gcsmith POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:gcsmith> -DOUTPUT=${PROJECT_BINARY_DIR}/gcsmith.1
          -DVERSION=${PROJECT_VERSION} -P ${CMAKE_CURRENT_LIST_DIR}/man_page.cmake)
install(FILES ${PROJECT_BINARY_DIR}/gcsmith.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)

set(libraries gcsmith_sim gcsmith_models gcsmith_emitters gcsmith_scenarios gcsmith_validators gcsmith_app)
list(TRANSFORM libraries REPLACE "^gcsmith_" "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE source_folders)
set(static_libraries "$<FILTER:$<TARGET_PROPERTY:gcsmith_app,LINK_LIBRARIES>,INCLUDE,\\.a$>")
install(CODE "
  set(PROGRAM [[$<TARGET_FILE:gcsmith>]])
  set(NOT_BUNDLED [[${not_bundled}]])
  set(SOURCE_FOLDERS [[${source_folders}]])
  set(INCLUDE_FOLDERS [[$<TARGET_PROPERTY:gcsmith,INCLUDE_DIRECTORIES>;${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}]])
  set(OTHER_FILES [[${static_libraries};${DYGRAPHS_SCRIPT}]])
  set(DESTINATION [[${CMAKE_INSTALL_DOCDIR}/licences]])
  include([[${CMAKE_CURRENT_LIST_DIR}/licences.cmake]])" COMPONENT program)

set_target_properties(gcsmith_app PROPERTIES EXPORT_NAME gcsmith)
install(TARGETS ${libraries} EXPORT gcsmithTargets ARCHIVE COMPONENT library)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/gcsmith)
install(DIRECTORY sim DESTINATION ${headers} COMPONENT library FILES_MATCHING PATTERN "*.h")
install(FILES app/gcsmith.h DESTINATION ${headers}/app COMPONENT library)
set(package_files ${CMAKE_INSTALL_LIBDIR}/cmake/gcsmith)
install(EXPORT gcsmithTargets NAMESPACE gcsmith:: DESTINATION ${package_files} COMPONENT library)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(gcsmithConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/gcsmithConfig.cmake ${PROJECT_BINARY_DIR}/gcsmithConfigVersion.cmake
        DESTINATION ${package_files} COMPONENT library)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR "The gcsmith project")
# Debian needs an address. Whoever publishes a package sets their own; this one is reserved and reaches nobody.
set(CPACK_PACKAGE_CONTACT "The gcsmith project <gcsmith@example.org>" CACHE STRING "Maintainer of the packages")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "JVM garbage collector simulator, and writer and reader of GC logs")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "gcsmith plays a workload on a simulated JVM and writes the GC log that
HotSpot or OpenJ9 would have written, with the truth beside it. It also
reads, checks and explains real logs, and tests the parsers of others.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS default-jdk-headless)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_GCSMITH_BUNDLED ${bundled})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)
set(CPACK_STRIP_FILES ON)
include(CPack)
