#pragma once
#include <stdbool.h>

/// Whether `path` is on a file system of this machine's own, which no other host can have open through it.
/// False also if that can't be told.
bool blossom_is_on_local_disk(const char *path);

/// Whether something is mounted on this open folder, even from the same device. False also if that can't be told.
bool blossom_is_mount_point(int folder);

/// Starts to write a file's changes to its disk, and does not wait for that.
void blossom_begin_writing(int descriptor);
