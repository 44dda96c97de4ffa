#include "test_startup.h"

// Swift Testing has no hook that runs before its threads start.
__attribute__((constructor)) static void start(void) { blossom_set_up_test_process(); }
