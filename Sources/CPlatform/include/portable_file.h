#pragma once

/// Only the portable file defines this.
extern const char blossom_oldest_glibc[] __attribute__((weak));

/// The oldest glibc that this program runs on. NULL unless it is the portable file.
static inline const char *blossom_portable_glibc(void) { return blossom_oldest_glibc; }
