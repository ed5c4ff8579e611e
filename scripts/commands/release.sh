# release                  Build the applet's page, a wheel and a source package, in dist/
build_applet
build_wheel
cd "$root" || exit
rm -rf dist
"$venv/bin/pyproject-build" --sdist --no-isolation --outdir dist . >/dev/null
cp build/wheel/dist/*.whl dist/
cp build/applet/index.html dist/carom.html
ls dist/*
