# mpi                      Build the program for clusters, at build/carom-mpi
need_packages libopenmpi-dev openmpi-bin
build default carom_mpi
