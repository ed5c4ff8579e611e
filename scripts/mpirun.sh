#!/usr/bin/env bash
# mpirun for the tests and the benchmark, on this machine alone. It would listen on every interface, so it gets
# a network of its own where that is permitted.
export HWLOC_COMPONENTS=-gl OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
words=(mpirun --oversubscribe --bind-to none --mca mpi_yield_when_idle 1 --mca pml ob1 --mca btl 'self,vader'
  --mca btl_vader_single_copy_mechanism none --mca oob_tcp_if_include lo "$@")
if unshare -n ip link set lo up 2>/dev/null; then
  exec unshare -n sh -c 'ip link set lo up && exec "$@"' sh "${words[@]}"
fi
exec "${words[@]}"
