# lint [STAGE [FILE...]]   Run all linters and type checkers, or one stage from scripts/lint/
run_stages lint "$@"
