/// Facts about other running programs.
package enum Processes {
  /// The path of the program that a process runs, where the system tells.
  package static func program(of id: pid_t) -> String? {
    try? FileManager.default.destinationOfSymbolicLink(atPath: "/proc/\(id)/exe")
  }
}
