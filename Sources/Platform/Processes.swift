import CPlatform
import Glibc

/// This process, and facts about others.
package enum Processes {
  package static func exit(_ code: Int32) -> Never { Glibc.exit(code) }

  /// Stops this process as Ctrl-Z would. Returns when it continues, or at once if no shell could continue it.
  package static func suspend(wholeGroup: Bool) { blossom_stop(wholeGroup) }

  /// A path that starts this very program again, even once its file has been replaced by an update.
  package static let ownProgram: String = "/proc/self/exe"

  /// The path of the program that a process runs, where the system tells.
  package static func program(of id: Int32) -> String? {
    try? FileManager.default.destinationOfSymbolicLink(atPath: "/proc/\(id)/exe")
  }

  package static func isRunning(_ id: Int32) -> Bool { Files.exists("/proc/\(id)") }

  /// A process and all that descend from it.
  static func family(of root: pid_t) -> [pid_t] {
    var children: [pid_t: [pid_t]] = [:]
    for id in Files.names(in: "/proc").compactMap({ pid_t($0) }) {
      // The state and the parent follow the name, which is in brackets and may hold anything.
      guard let line = try? Files.read("/proc/\(id)/stat", limit: 4096),
        let nameEnd = line.lastIndex(of: UInt8(ascii: ")")),
        let field = line[nameEnd...].split(separator: 0x20)[safe: 2],
        let parent = pid_t(String(decoding: field, as: UTF8.self))
      else { continue }
      children[parent, default: []].append(id)
    }
    var family: [pid_t] = [root]
    var index: Int = 0
    while let member = family[safe: index] {
      family += children.removeValue(forKey: member) ?? []
      index += 1
    }
    return family
  }
}
