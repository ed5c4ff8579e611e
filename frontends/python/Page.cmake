# Chooses the applet's page for a build from source. A source package brings one; a checkout can make it.
set(page ${root}/build/applet/index.html)

if(NOT CAROM_APPLET_PAGE AND NOT EXISTS ${root}/PKG-INFO)
  find_program(EMCMAKE emcmake)
  find_program(NPM npm)
  if(EMCMAKE AND NPM)
    execute_process(COMMAND ${CMAKE_COMMAND} -P ${root}/cmake/BuildApplet.cmake)
  endif()
endif()

if(NOT CAROM_APPLET_PAGE AND EXISTS ${page})
  set(CAROM_APPLET_PAGE ${page} CACHE FILEPATH "" FORCE)
elseif(NOT CAROM_APPLET_PAGE)
  message(WARNING "Building without the applet, whose page takes Emscripten and Node.js to make.")
endif()
