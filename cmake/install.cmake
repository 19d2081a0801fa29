# What `cmake --install` puts in place, and the .deb that `cpack` makes of it.
include(GNUInstallDirs)
set(extras ${PROJECT_BINARY_DIR}/extras)

# install_printed(FILE FOLDER ARGUMENT...) installs what geoloop prints for those arguments.
function(install_printed file folder)
  install(CODE "
    file(MAKE_DIRECTORY \"${extras}\")
    execute_process(COMMAND \"$<TARGET_FILE:geoloop>\" ${ARGN} OUTPUT_FILE \"${extras}/${file}\"
      RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR \"Could not make ${file}\")
    endif()")
  install(FILES ${extras}/${file} DESTINATION ${folder})
endfunction()

install(TARGETS geoloop)
install_printed(geoloop.1 ${CMAKE_INSTALL_MANDIR}/man1 man)
install_printed(geoloop ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completions bash)
install_printed(geoloop.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completions fish)
install_printed(_geoloop ${CMAKE_INSTALL_DATADIR}/zsh/site-functions completions zsh)
# Debian's zsh reads site-functions under /usr/local alone.
install(CODE "
  if(CMAKE_INSTALL_PREFIX MATCHES \"(^|/)usr$\")
    file(INSTALL \"${extras}/_geoloop\"
      DESTINATION \"\${CMAKE_INSTALL_PREFIX}/share/zsh/vendor-completions\")
  endif()")
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "measure how AI answer engines treat a brand")
set(CPACK_PACKAGE_DESCRIPTION "Whether ChatGPT, Perplexity, Google and others mention, recommend, cite
and rank a brand, with the evidence behind every figure.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
  GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The geoloop contributors")
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates)
include(CPack)
