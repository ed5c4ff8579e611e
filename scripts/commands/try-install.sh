# try-install              Install the Python package from source in new environments, and run a scene in each
# shellcheck source=/dev/null
source "$root/scripts/commands/release.sh"
need_packages git
expected=$(build/carom run brownian --until 5 | grep -o 'fingerprint.*' | awk '{print $2}')
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit

# With the same build folder each time, ccache compiles the library once for all three.
export TMPDIR=$folder CCACHE_BASEDIR=$folder CMAKE_BUILD_PARALLEL_LEVEL=$cores SKBUILD_BUILD_DIR=build-pip
if command -v ccache >/dev/null; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi

# try NAME SOURCE [CMAKE_DEFINITION]
try() {
  say "installing $1"
  python3 -m venv "$1"
  SKBUILD_CMAKE_DEFINE=${3:-} "$1/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir "$2"
  "$1/bin/python" -c "import carom; print(carom.Simulation('brownian').run(until=5).fingerprint)" | grep "$expected"
  "$1/bin/carom" run brownian --until 5 | grep "$expected"
}

try git "git+file://$root"
git/bin/carom applet -o git.html
try source-package "$root"/dist/*.tar.gz EMCMAKE=OFF
source-package/bin/carom applet -o source-package.html
try git-without-emscripten "git+file://$root" EMCMAKE=OFF
{ git-without-emscripten/bin/carom applet -o none.html 2>&1 || true; } | grep Emscripten
say "all three work"
