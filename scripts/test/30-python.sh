need_packages ffmpeg
build_wheel
"$venv/bin/pytest" -q tests/python "$@"
