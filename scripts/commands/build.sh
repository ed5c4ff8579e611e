# build                    Build the program, at build/carom
build default carom_cli
