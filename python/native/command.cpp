#include "python/native/command.h"

#include "tools/command.h"

int wfrt_main(int argc, char** argv) { return wfrt::run_command({argv, argv + argc}); }
