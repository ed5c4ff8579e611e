need_packages clang-tidy python3
configure default
python3 scripts/tidy.py --jobs "$cores" "$@"
