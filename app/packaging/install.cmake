# The program is installed with the shared libraries that it was built on, so it needs only the C library.
include(GNUInstallDirs)
set(bundled ${CMAKE_INSTALL_LIBDIR}/gcsmith)
set_target_properties(gcsmith PROPERTIES INSTALL_RPATH "$ORIGIN/../${bundled}")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # RPATH, unlike RUNPATH, also holds for what those libraries need.
  target_link_options(gcsmith PRIVATE LINKER:--disable-new-dtags)
endif()
install(TARGETS gcsmith RUNTIME_DEPENDENCY_SET libraries COMPONENT program)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION ${bundled} COMPONENT program
        PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread)\\.so")

add_custom_command(TARGET gcsmith POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:gcsmith> -DOUTPUT=${PROJECT_BINARY_DIR}/gcsmith.1
          -DVERSION=${PROJECT_VERSION} -P ${CMAKE_CURRENT_LIST_DIR}/man_page.cmake)
install(FILES ${PROJECT_BINARY_DIR}/gcsmith.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
# The terms of what is bundled or compiled in, where Debian keeps them.
foreach(package libboost-dev libbz2-1.0 libfmt-dev libjs-dygraphs liblzma5 libpugixml-dev libssl3 libstdc++6
                libtomlplusplus-dev libzip-dev libzstd-dev rapidjson-dev zlib1g)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package} OPTIONAL
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences COMPONENT program)
endforeach()

set_target_properties(gcsmith_app PROPERTIES EXPORT_NAME gcsmith)
install(TARGETS gcsmith_sim gcsmith_models gcsmith_emitters gcsmith_scenarios gcsmith_validators gcsmith_app
        EXPORT gcsmithTargets ARCHIVE COMPONENT library)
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
set(CPACK_PACKAGE_CONTACT "The gcsmith project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Simulator of JVM garbage collectors, and generator and reader of their logs")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6)
set(CPACK_STRIP_FILES ON)
include(CPack)
