import Glibc

/// The signals that Blossom sends or handles.
package enum Signal: CaseIterable, Sendable {
  case hangUp, terminate, interrupt, quit, kill
  case windowChanged
  /// Ctrl-Z.
  case suspend
  case resume

  var number: Int32 {
    switch self {
    case .hangUp: SIGHUP
    case .terminate: SIGTERM
    case .interrupt: SIGINT
    case .quit: SIGQUIT
    case .kill: SIGKILL
    case .windowChanged: SIGWINCH
    case .suspend: SIGTSTP
    case .resume: SIGCONT
    }
  }

  package func sendToThisProcess() { Glibc.kill(getpid(), number) }

  package func restoreDefaultAction() { signal(number, SIG_DFL) }
}
