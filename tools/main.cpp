#include "tools/command.h"

int main(int argc, char** argv) { return wfrt::run_command({argv, argv + argc}); }
