#include <sqlite3.h>

// Swift cannot import SQLITE_TRANSIENT, which is a cast.
static inline sqlite3_destructor_type blossom_sqlite_transient(void) { return SQLITE_TRANSIENT; }
