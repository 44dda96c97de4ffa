import Glibc

/// What the process inherits from the user's session.
package enum Environment {
  /// The home folder in the user's account, for when `HOME` is not set.
  package static var accountHome: String? { getpwuid(getuid()).map { String(cString: $0.pointee.pw_dir) } }

  package static func home(in environment: [String: String]) -> String {
    environment["HOME"]?.nonEmpty ?? accountHome ?? "."
  }

  package static var workingFolder: String { FileManager.default.currentDirectoryPath }

  package static var hostName: String {
    var name = [CChar](repeating: 0, count: 256)
    gethostname(&name, name.count - 1)
    return String(decoding: name.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
  }

  /// Tells apart two machines of one name. Nil on a system that has none.
  package static var machineID: String? {
    (try? Files.read("/etc/machine-id", limit: 4096)).map { String(decoding: $0, as: UTF8.self) }
  }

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
