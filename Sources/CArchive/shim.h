#include <archive.h>
#include <archive_entry.h>

#include "../CCurl/late.h"

static inline void *late_archive(void) {
  static void *_Atomic library;
  if (!library) library = dlopen("libarchive.so.13", RTLD_LAZY);
  return library;
}

typedef struct archive *Archive;
typedef struct archive_entry *ArchiveEntry;

LATE(late_archive, Archive, archive_read_new, (void), ())
LATE(late_archive, int, archive_read_free, (Archive zip), (zip))
LATE(late_archive, int, archive_read_support_format_zip_seekable, (Archive zip), (zip))
LATE(late_archive, int, archive_read_open_memory, (Archive zip, const void *bytes, size_t count), (zip, bytes, count))
LATE(late_archive, int, archive_read_next_header, (Archive zip, ArchiveEntry *entry), (zip, entry))
LATE(late_archive, la_ssize_t, archive_read_data, (Archive zip, void *bytes, size_t count), (zip, bytes, count))
LATE(late_archive, const char *, archive_error_string, (Archive zip), (zip))
LATE(late_archive, const char *, archive_entry_pathname, (ArchiveEntry entry), (entry))
LATE(late_archive, la_int64_t, archive_entry_size, (ArchiveEntry entry), (entry))
