#include "program.hpp"

int main(int argc, char** argv) { return carom::cli::run_program(argc, argv); }
