# bench [SECTION...]       Measure speed, memory and accuracy; --quick only tries each section
need_packages python3
build default carom_cli
cd "$root" || exit
exec python3 -m bench "$@"
