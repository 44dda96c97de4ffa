#include "allocator.h"

#include <malloc.h>

void blossom_tune_allocator(void) {
  mallopt(M_ARENA_MAX, 2);
  // Above the size of an ordinary frame, which is made anew for every key.
  mallopt(M_MMAP_THRESHOLD, 512 << 10);
  mallopt(M_TRIM_THRESHOLD, 1 << 20);
}
