#include "python/native/command.h"

int main(int argc, char** argv) { return wfrt_main(argc, argv); }
