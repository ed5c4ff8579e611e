# ovito                    Open carom's files with OVITO's Python module, which is too large for ./dev test
need_packages python3 python3-venv libopengl0 libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0
build default carom_cli
cd "$root" || exit
python3 -m venv build/ovito
build/ovito/bin/pip install --quiet --disable-pip-version-check -r tests/ovito/requirements.txt
PYTHONPATH=tests/cli build/ovito/bin/pytest -q tests/ovito
