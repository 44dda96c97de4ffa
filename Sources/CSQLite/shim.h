#include <sqlite3.h>

// Swift cannot import SQLITE_TRANSIENT, which is a cast.
static inline sqlite3_destructor_type blossom_sqlite_transient(void) { return SQLITE_TRANSIENT; }

// Keeping them takes a lock for every allocation. Swift cannot call a variadic function.
static inline void blossom_sqlite_skip_memory_statistics(void) { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }
