#include "allocator.h"

#include <malloc.h>

void blossom_tune_allocator(void) {
  mallopt(M_ARENA_MAX, 2);
  // Above the largest frame, which is made anew for every key.
  mallopt(M_MMAP_THRESHOLD, 1280 << 10);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
}
