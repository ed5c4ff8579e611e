need_packages clang-tidy python3-dev
need_python_tools
configure default
headers='import nanobind, sysconfig; print(nanobind.include_dir(), sysconfig.get_path("include"), sep=":")'
CPLUS_INCLUDE_PATH=$("$venv/bin/python" -c "$headers") "$venv/bin/python" scripts/tidy.py --jobs "$cores" "$@"
