#define _GNU_SOURCE
#include "terminal_signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int signal_pipe[2] = {-1, -1};

static struct {
  atomic_bool is_armed, has_crashed;
  int terminal, real_errors, held_errors;
  struct termios settings;
  unsigned char farewell[256];
  size_t length;
  struct sigaction earlier[NSIG];
} rescue = {.real_errors = -1, .held_errors = -1};

int blossom_memory_file(void) { return memfd_create("blossom", MFD_CLOEXEC); }

static void forward(int number) {
  int saved = errno;
  unsigned char byte = (unsigned char)number;
  (void)!write(signal_pipe[1], &byte, 1);
  errno = saved;
}

int blossom_forward_signal(int number) {
  if (signal_pipe[0] < 0 && pipe2(signal_pipe, O_CLOEXEC | O_NONBLOCK) != 0) return -1;
  sigaction(number, &(struct sigaction){.sa_handler = forward, .sa_flags = SA_RESTART}, NULL);
  return signal_pipe[0];
}

void blossom_stop(bool whole_group) {
  struct sigaction earlier;
  sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_IGN}, &earlier);
  if (whole_group) kill(0, SIGTSTP);
  // Dispatch threads block signals, and only one raised on this thread stops it before the next line.
  sigset_t only, mask;
  sigemptyset(&only);
  sigaddset(&only, SIGTSTP);
  signal(SIGTSTP, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &only, &mask);
  raise(SIGTSTP);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  sigaction(SIGTSTP, &earlier, NULL);
}

// Gives up on a terminal that takes nothing for a fifth of a second.
static bool write_briefly(const unsigned char *bytes, size_t length) {
  struct pollfd ready = {.fd = rescue.terminal, .events = POLLOUT};
  while (length > 0 && poll(&ready, 1, 200) > 0) {
    ssize_t count = write(rescue.terminal, bytes, length);
    if (count <= 0) break;
    bytes += count;
    length -= (size_t)count;
  }
  return length == 0;
}

static void replay_errors(void) {
  if (rescue.held_errors < 0) return;
  dup2(rescue.real_errors, STDERR_FILENO);
  unsigned char chunk[1024];
  ssize_t count;
  for (off_t at = 0; (count = pread(rescue.held_errors, chunk, sizeof chunk, at)) > 0; at += count) {
    if (!write_briefly(chunk, (size_t)count)) break;
  }
  close(rescue.held_errors);
  close(rescue.real_errors);
  rescue.held_errors = rescue.real_errors = -1;
}

static void restore_terminal(void) {
  if (!atomic_exchange(&rescue.is_armed, false)) return;
  write_briefly(rescue.farewell, rescue.length);
  tcflush(rescue.terminal, TCIFLUSH);
  tcsetattr(rescue.terminal, TCSANOW, &rescue.settings);
  replay_errors();
}

static void crash(int number, siginfo_t *facts, void *context) {
  atomic_store(&rescue.has_crashed, true);
  restore_terminal();
  const struct sigaction *earlier = &rescue.earlier[number];
  sigaction(number, earlier, NULL);
  // A faulting instruction runs again and reaches the earlier handler.
  if (facts->si_code > 0 && number != SIGTRAP) return;
  // Swift's handler reports and returns, so any other signal must be raised again to end the process.
  bool has_handler = earlier->sa_handler != SIG_DFL && earlier->sa_handler != SIG_IGN;
  if (has_handler && earlier->sa_flags & SA_SIGINFO) earlier->sa_sigaction(number, facts, context);
  signal(number, SIG_DFL);
  raise(number);
}

static void install_rescue(void) {
  const int crashes[] = {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV};
  struct sigaction action = {.sa_sigaction = crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (size_t index = 0; index < sizeof crashes / sizeof *crashes; index++) {
    sigaction(crashes[index], &action, &rescue.earlier[crashes[index]]);
  }
  atexit(restore_terminal);
}

void blossom_arm_rescue(int terminal, const struct termios *settings, const unsigned char *farewell, size_t length) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, install_rescue);
  rescue.terminal = terminal;
  rescue.settings = *settings;
  rescue.length = length < sizeof rescue.farewell ? length : sizeof rescue.farewell;
  memcpy(rescue.farewell, farewell, rescue.length);
  if (rescue.held_errors < 0 && isatty(STDERR_FILENO) && (rescue.held_errors = blossom_memory_file()) >= 0) {
    rescue.real_errors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
    dup2(rescue.held_errors, STDERR_FILENO);
  }
  atomic_store(&rescue.is_armed, true);
}

void blossom_disarm_rescue(void) {
  if (atomic_exchange(&rescue.is_armed, false)) replay_errors();
}

bool blossom_has_crashed(void) { return atomic_load(&rescue.has_crashed); }
