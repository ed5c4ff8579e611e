build sanitize carom_tests
export CAROM_THOROUGHNESS=${CAROM_THOROUGHNESS:-0.1}  # the sanitizers are ten times slower
# One share of the tests per core.
shards=()
for ((shard = 0; shard < cores; ++shard)); do
  GTEST_TOTAL_SHARDS=$cores GTEST_SHARD_INDEX=$shard build-sanitize/carom_tests --gtest_brief=1 "$@" &
  shards+=($!)
done
result=0
for shard in "${shards[@]}"; do wait "$shard" || result=1; done
exit "$result"
