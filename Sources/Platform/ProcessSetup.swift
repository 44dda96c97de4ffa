import Glibc

/// The settings that belong to the whole process.
package enum ProcessSetup {
  /// Call before anything else. Changing the locale corrupts memory if another thread is copying it, as json-c does
  /// for every parse. Later calls do nothing.
  package static func run() { once }

  private static let once: Void = {
    Allocator.tune()
    setUnicodeLocale()
    // A closed pipe or a file size limit should be an error that can be handled, not the end of the process.
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
  }()

  /// ncurses measures text by the locale, and the user's may not be installed. Messages and numbers are not affected.
  private static func setUnicodeLocale() {
    for name in ["C.UTF-8", "en_US.UTF-8", ""] {
      if setlocale(LC_CTYPE, name) != nil { return }
    }
  }
}
