import Glibc

/// What the process inherits from the user's session.
package enum Environment {
  /// The home folder in the user's account, for when `HOME` is not set.
  package static var accountHome: String? { getpwuid(getuid()).map { String(cString: $0.pointee.pw_dir) } }

  /// Sets a variable for a C library to read during `body`. No other thread may read the environment meanwhile.
  package static func withVariable<Result>(_ name: String, setTo value: String, _ body: () -> Result) -> Result {
    let earlier: String? = getenv(name).map { String(cString: $0) }
    setenv(name, value, 1)
    defer {
      if let earlier {
        setenv(name, earlier, 1)
      } else {
        unsetenv(name)
      }
    }
    return body()
  }
}
