# release                  Build the applet's page, carom.exe, wheels, a source package and the JavaScript package, in dist/
need_python_tools
need_packages patchelf
build_applet
build_for_windows carom_cli
cd "$root" || exit
rm -rf dist
"$venv/bin/pyproject-build" --sdist --no-isolation --outdir dist . >/dev/null
cp build/applet/index.html dist/carom.html
npm pack --silent --pack-destination dist >/dev/null
cp build-windows/carom/carom.exe dist/
tail -n +1 LICENSE packaging/licences/* >dist/licences.txt

# The wheels are linked against an old C library, and hold their C++ library, so that they run on old clusters too.
folder=$root/build-wheels
need_conda_packages "$folder/env" 'gxx_linux-64=14' 'sysroot_linux-64=2.28'
compiler=$folder/env/bin/x86_64-conda-linux-gnu-g++
linking='-static-libstdc++ -static-libgcc'
LDFLAGS=$linking cmake -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER="$compiler" -DCAROM_MPI=OFF \
  -DCAROM_TESTS=OFF -DCAROM_HEADERS=/usr/include -DCAROM_APPLET_PAGE="$root/dist/carom.html" >/dev/null
cmake --build "$folder" --parallel "$cores" --target carom_cli >&2
install_for_wheels "$folder" "$folder/prefix"
rm -rf "$folder/plain"
for python in 3.11 3.12; do # that of 3.12 has the stable ABI, for all later ones
  need_conda_packages "$folder/python$python" "python=$python" pip
  CXX=$compiler LDFLAGS=$linking "$folder/python$python/bin/python" -m pip wheel --quiet --no-deps . \
    --wheel-dir "$folder/plain" -Ccmake.define.CAROM_PREFIX="$folder/prefix"
done
for wheel in "$folder"/plain/*.whl; do
  "$venv/bin/auditwheel" repair --strip --plat manylinux_2_28_x86_64 --wheel-dir dist "$wheel" 2>"$folder/log" ||
    { cat "$folder/log" >&2; exit 1; }
done
ls dist/*
