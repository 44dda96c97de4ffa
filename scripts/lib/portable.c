// Linked only into the portable file. It gives the bundled libraries what an old C library lacks.
#define _GNU_SOURCE
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utf8proc.h>
#include <wchar.h>

const char blossom_oldest_glibc[] = OLDEST_GLIBC;

// Zero says that there may be threads.
char __libc_single_threaded;

int close_range(unsigned first, unsigned last, int flags) { return syscall(SYS_close_range, first, last, flags); }

void arc4random_buf(void *buffer, size_t count) {
  for (size_t done = 0; done < count;) {
    ssize_t more = getrandom((char *)buffer + done, count - done, 0);
    if (more < 0 && errno != EINTR) abort();
    if (more > 0) done += more;
  }
}

// ncurses asks the locale how to measure and encode text, and a server may have none for UTF-8. The linker's --wrap
// sends those questions here.

char *__real_setlocale(int category, const char *name);
char *__real_nl_langinfo(nl_item item);

char *__wrap_setlocale(int category, const char *name) {
  return category == LC_CTYPE && !name ? "C.UTF-8" : __real_setlocale(category, name);
}

char *__wrap_nl_langinfo(nl_item item) { return item == CODESET ? "UTF-8" : __real_nl_langinfo(item); }

int __wrap_iswprint(wint_t character) {
  return utf8proc_codepoint_valid(character) && utf8proc_category(character) != UTF8PROC_CATEGORY_CC;
}

int __wrap_wcwidth(wchar_t character) {
  if (character == 0) return 0;
  if (!__wrap_iswprint(character)) return -1;
  int width = utf8proc_charwidth(character);
  // utf8proc gives a spacing mark, such as most of Devanagari's vowels, no width. Terminals and glibc give it a column.
  return width == 0 && utf8proc_category(character) == UTF8PROC_CATEGORY_MC ? 1 : width;
}

size_t __wrap_wcrtomb(char *bytes, wchar_t character, mbstate_t *state) {
  (void)state;
  if (!bytes) return 1;
  if (utf8proc_codepoint_valid(character)) return utf8proc_encode_char(character, (utf8proc_uint8_t *)bytes);
  errno = EILSEQ;
  return (size_t)-1;
}
