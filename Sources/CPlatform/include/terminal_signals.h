#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <termios.h>

/// Makes a file that lives in memory. Returns its descriptor, or -1.
int blossom_memory_file(void);

/// From now on, `number` only writes itself as one byte to a pipe. Returns that pipe's reading end, or -1.
int blossom_forward_signal(int number);

/// Stops the process as Ctrl-Z would, and returns when it continues, or at once if no shell could continue it.
void blossom_stop(bool whole_group);

/// Until disarmed, a crash or an exit first writes `farewell` to `terminal` and gives it `settings`.
/// Meanwhile standard error, if it is a terminal, is held back, so that it outlasts the alternate screen.
void blossom_arm_rescue(int terminal, const struct termios *settings, const unsigned char *farewell, size_t length);
void blossom_disarm_rescue(void);

/// Whether a thread has crashed, while the others still run.
bool blossom_has_crashed(void);
