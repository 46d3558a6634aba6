#pragma once

// The `main` of the wfrt command, as the package's shared library exports it.
extern "C" __attribute__((visibility("default"))) int wfrt_main(int argc, char** argv);
