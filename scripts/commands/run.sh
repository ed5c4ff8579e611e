# run SCENE [OPTION...]    Build the program and run a scene, as in ./dev run brownian
build default carom_cli
exec "$root/build/carom" run "$@"
