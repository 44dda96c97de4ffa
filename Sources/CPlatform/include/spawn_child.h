#pragma once
#include <stdbool.h>
#include <sys/types.h>

/// Starts `path` with `streams` as its standard input, output and error, `channel` as descriptor 3 unless it is
/// -1, and no other descriptor.
/// A tethered child is killed when the calling thread ends, however that happens.
/// Returns the child's id, or -1 with errno set.
pid_t blossom_spawn(const char *path, char *const arguments[], char *const environment[], const int streams[3],
                    int channel, bool own_group, bool tethered);
