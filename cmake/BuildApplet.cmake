# Builds the applet's page, build/applet/index.html. Run it with: cmake -P cmake/BuildApplet.cmake
# With -DTARGETS=javascript before the -P it builds the JavaScript package, in build/js.
# It needs Emscripten, Ninja, Node.js and npm.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
set(engine_folder ${root}/build/wasm)
if(NOT TARGETS)
  set(TARGETS page)
endif()

function(step)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${root} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Debian's Emscripten looks here for its own scripts' modules, whichever Node.js comes first on the path.
set(ENV{NODE_PATH} "$ENV{NODE_PATH}:/usr/share/nodejs")
if(NOT EXISTS ${engine_folder}/web/cmake_install.cmake)
  find_program(ccache ccache)
  if(ccache)
    set(ENV{CMAKE_CXX_COMPILER_LAUNCHER} ${ccache})
  endif()
  step(emcmake ${CMAKE_COMMAND} --fresh -S frontends/js -B ${engine_folder} -G Ninja --log-level=WARNING OUTPUT_QUIET)
endif()
if(${root}/package-lock.json IS_NEWER_THAN ${root}/node_modules/.package-lock.json)
  step(npm ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error)
endif()
step(${CMAKE_COMMAND} --build ${engine_folder} --target ${TARGETS})
