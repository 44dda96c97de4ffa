#include <qrencode.h>

#include "../CCurl/late.h"

static inline void *late_qrencode(void) {
  static void *_Atomic library;
  if (!library) library = dlopen("libqrencode.so.4", RTLD_LAZY);
  return library;
}

LATE(late_qrencode, QRcode *, QRcode_encodeString, (const char *text), (text, 0, QR_ECLEVEL_L, QR_MODE_8, 1))
LATE(late_qrencode, void, QRcode_free, (QRcode *code), (code))
