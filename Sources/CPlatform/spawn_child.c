#define _GNU_SOURCE
#include "spawn_child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void reset_signals(void) {
  for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
}

// posix_spawn cannot ask for a signal on the parent's death, so this forks.
pid_t blossom_spawn(const char *path, char *const arguments[], char *const environment[], const int streams[3],
                    int channel, bool own_group, bool tethered) {
  int report[2];
  if (pipe2(report, O_CLOEXEC) != 0) return -1;
  pid_t parent = getpid();
  pid_t child = fork();
  if (child == 0) {
    reset_signals();
    if (own_group) setsid();
    if (tethered && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)) _exit(127);
    for (int stream = 0; stream < 3; stream++) dup2(streams[stream], stream);
    close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
    if (channel >= 0) {
      if (report[1] == 3) report[1] = fcntl(3, F_DUPFD_CLOEXEC, 4);
      dup2(channel, 3);
      fcntl(3, F_SETFD, 0);
    }
    execve(path, arguments, environment);
    int failure = errno;
    _exit(write(report[1], &failure, sizeof failure) > 0 ? 127 : 126);
  }
  int failure = errno;
  close(report[1]);
  if (child > 0 && TEMP_FAILURE_RETRY(read(report[0], &failure, sizeof failure)) > 0) {
    waitpid(child, NULL, 0);
    child = -1;
  }
  close(report[0]);
  errno = failure;
  return child;
}
