# bench [SECTION...]       Measure speed, memory and accuracy; --quick only tries each section
need_packages time python3 time libopenmpi-dev openmpi-bin iproute2
build default carom_cli carom_mpi
cd "$root" || exit
exec python3 -m bench "$@"
