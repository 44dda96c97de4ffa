#define _GNU_SOURCE
#include "file_system.h"

#include <fcntl.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/vfs.h>

// The local ones are listed, so that a network file system which is new or rare is still taken for one.
static const uint32_t local_types[] = {
    0xEF53,      // ext2, ext3 and ext4
    0x58465342,  // XFS
    0x9123683E,  // Btrfs
    0x2FC12FC1,  // ZFS
    0xF2F52010,  // F2FS
    0xCA451A4E,  // bcachefs
    0x3153464A,  // JFS
    0x52654973,  // ReiserFS
    0x3434,      // NILFS
    0xF15F,      // eCryptfs
    0x794C7630,  // overlayfs
    0x01021994,  // tmpfs
    0x858458F6,  // ramfs
};

bool blossom_is_on_local_disk(const char *path) {
  struct statfs status;
  if (statfs(path, &status) != 0) return false;
  for (size_t index = 0; index < sizeof local_types / sizeof *local_types; index++) {
    if ((uint32_t)status.f_type == local_types[index]) return true;
  }
  return false;
}

bool blossom_is_mount_point(int folder) {
  struct statx status;
  if (statx(folder, "", AT_EMPTY_PATH | AT_STATX_DONT_SYNC, 0, &status) != 0) return false;
  return status.stx_attributes & STATX_ATTR_MOUNT_ROOT;
}

void blossom_begin_writing(int descriptor) { sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE); }
