# What the commands of ./dev share. Messages go to standard error, so that a command's own output stays clean.

cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
venv=$root/.venv

say() { echo "dev: $*" >&2; }

# configure PRESET
configure() {
  need_build_tools
  local launcher=()
  if command -v ccache >/dev/null; then launcher=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  cmake -S "$root" --preset "$1" --log-level=WARNING "${launcher[@]}" >/dev/null
}

# build PRESET TARGET...
build() {
  configure "$1"
  (cd "$root" && cmake --build --preset "$1" --parallel "$cores" --target "${@:2}" >&2)
}

# build_page TARGET...: `page` is build/applet/index.html, and `javascript` is the package, in build/js.
build_page() {
  need_page_tools
  CMAKE_BUILD_PARALLEL_LEVEL=$cores cmake -DTARGETS="$(IFS=';' && echo "$*")" -P "$root/cmake/BuildApplet.cmake" >&2
}

# Builds the page, and then build/carom with that page inside.
build_applet() {
  build_page page
  build default carom_cli
}

# build_for_windows TARGET...: into build-windows, with the page that build_applet has made.
build_for_windows() {
  need_build_tools
  need_packages g++-mingw-w64-x86-64-posix googletest
  cmake -S "$root/packaging/windows" -B "$root/build-windows" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix \
    -DCAROM_APPLET_PAGE="$root/build/applet/index.html" >/dev/null
  cmake --build "$root/build-windows" --parallel "$cores" --target "$@" >&2
}

# install_for_wheels BUILD_FOLDER PREFIX
install_for_wheels() {
  cmake --install "$1" --prefix "$2" --component library >/dev/null
  cmake --install "$1" --prefix "$2" --component program >/dev/null
}

# Builds a wheel in build/wheel/dist from the library and the program in build/, and installs it in .venv.
build_wheel() {
  need_packages python3-dev
  need_python_tools
  if [[ -f $root/build/applet/index.html ]]; then build default carom_cli; else build_applet; fi
  local folder=$root/build/wheel launcher
  say "building the wheel"
  install_for_wheels "$root/build" "$folder/prefix"
  rm -rf "$folder/dist"
  launcher=$(command -v ccache || true)
  CMAKE_BUILD_PARALLEL_LEVEL=$cores CMAKE_CXX_COMPILER_LAUNCHER=$launcher "$venv/bin/pyproject-build" "$root" \
    --wheel --no-isolation --outdir "$folder/dist" -Cbuild-dir="$folder/objects" \
    -Ccmake.define.CAROM_PREFIX="$folder/prefix" >"$folder/log" 2>&1 || { cat "$folder/log" >&2; exit 1; }
  "$venv/bin/pip" install --quiet --disable-pip-version-check --no-deps --force-reinstall "$folder"/dist/*.whl >&2
}

# run_unit_tests PROGRAM [ARGUMENT...]: one share of the tests per core.
run_unit_tests() {
  # More shards than cores, since a few tests take most of the time.
  local shards=$((8 * cores))
  seq 0 $((shards - 1)) | xargs -P "$cores" -I {} \
    env GTEST_TOTAL_SHARDS="$shards" GTEST_SHARD_INDEX={} "$1" --gtest_brief=1 "${@:2}"
}

# sources PATTERN...: the project's own files, from the root, with or without git.
sources() {
  local pattern
  for pattern in "$@"; do
    find . \( -name '.?*' -o -path './build*' -o -path ./dist -o -name node_modules \) -prune \
      -o -type f -name "$pattern" -print
  done | sort
}

# run_stages FOLDER [STAGE [ARGUMENT...]]: runs every scripts/FOLDER/NN-STAGE.sh in order, or the one named.
# A stage that fails does not hold up the others.
run_stages() {
  local folder=$1 wanted=${2:-} file stage status began known=() failed=() ran=0
  for file in "$root/scripts/$folder"/*.sh; do
    stage=$(basename "$file" .sh)
    stage=${stage#*-}
    known+=("$stage")
    [[ -z $wanted || $wanted == "$stage" ]] || continue
    ran=1 began=$SECONDS
    say "$folder $stage"
    set +e  # as part of a condition, the stage itself would no longer stop at its first error
    (
      set -e
      shift $(($# < 2 ? $# : 2))
      cd "$root"
      # shellcheck source=/dev/null
      source "$file"
    )
    status=$?
    set -e
    ((status == 0)) || failed+=("$stage")
    say "$folder $stage took $((SECONDS - began)) s"
  done
  ((ran)) || { say "there is no stage '$wanted'. The stages are: ${known[*]}"; exit 2; }
  ((${#failed[@]} == 0)) || { say "$folder FAILED: ${failed[*]}"; exit 1; }
  say "$folder passed"
}
