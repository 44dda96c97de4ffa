#define NCURSES_WIDECHAR 1
#define NCURSES_NOMACROS 1
#include <curses.h>

// Declared here because <term.h> defines hundreds of short macros, and <wchar.h> hides wcwidth by default.
struct term;
extern int setupterm(const char *, int, int *);
extern struct term *set_curterm(struct term *);
extern int del_curterm(struct term *);
extern int wcwidth(wchar_t);

/// The columns that ncurses will count for a character.
static inline int blossom_columns(unsigned character) { return wcwidth((wchar_t)character); }

static inline const char *blossom_string_capability(const char *name) {
  const char *value = tigetstr(name);
  return value == (const char *)-1 ? NULL : value;
}

extern const char *const boolnames[], *const numnames[], *const strnames[];

// The short names of the capabilities, in the order of a compiled entry. Each list ends with NULL.
static inline const char *const *blossom_flag_names(void) { return boolnames; }
static inline const char *const *blossom_number_names(void) { return numnames; }
static inline const char *const *blossom_string_names(void) { return strnames; }

static inline WINDOW *blossom_window(void) { return stdscr; }

/// Puts one character, with up to two marks, in a cell.
/// `style` has a bit each for bold, dim, italic, underline, reverse.
static inline void blossom_put(int x, int y, unsigned base, unsigned mark, unsigned second_mark,
                               int style, int pair) {
  const wchar_t text[] = {base, mark, second_mark, 0};
  attr_t attributes = (style & 1 ? A_BOLD : 0) | (style & 2 ? A_DIM : 0) | (style & 4 ? A_ITALIC : 0) |
                      (style & 8 ? A_UNDERLINE : 0) | (style & 16 ? A_REVERSE : 0);
  cchar_t cell;
  setcchar(&cell, text, attributes, 0, &pair);
  mvwadd_wch(stdscr, y, x, &cell);
}

/// Makes ncurses believe that the terminal shows what is wanted in a cell.
static inline void blossom_note_shown(int x, int y) {
  copywin(stdscr, newscr, y, x, y, x, y, x, 0);
  copywin(stdscr, curscr, y, x, y, x, y, x, 0);
}

/// Moves one line sideways in what is wanted and in what ncurses believes the terminal to show. Negative is leftwards.
static inline void blossom_shift(int y, int distance) {
  WINDOW *windows[] = {stdscr, newscr, curscr};
  for (int index = 0; index < 3; index++) {
    for (int step = distance; step < 0; step++) mvwdelch(windows[index], y, 0);
    for (int step = distance; step > 0; step--) mvwinsch(windows[index], y, 0, ' ');
  }
}
