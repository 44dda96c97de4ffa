#include "allocator.h"

#include <malloc.h>

void blossom_tune_allocator(void) {
  mallopt(M_ARENA_MAX, 2);
  // Above the size of an ordinary frame, which is made anew for every key.
  mallopt(M_MMAP_THRESHOLD, 512 << 10);
  mallopt(M_TRIM_THRESHOLD, 1 << 20);
}

void blossom_allow_more_pools(void) { mallopt(M_ARENA_MAX, 8); }

#if __has_feature(address_sanitizer)
// Swift points to a live object's table of weak references with shifted bits, which the leak check cannot follow.
const char *__lsan_default_suppressions(void) { return "leak:formWeakReference\n"; }
const char *__lsan_default_options(void) { return "print_suppressions=0"; }
#endif
