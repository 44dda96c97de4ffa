import CPlatform
import Glibc

/// A program that needs only glibc and libgcc to start, and so can be copied to another machine.
package struct PortableFile: Sendable {
  package let path: String
  /// As `uname -sm` prints it.
  private let machine: String
  private let oldestGlibc: [Int]

  package init(path: String, machine: String, oldestGlibc: String) {
    self.path = path
    self.machine = machine
    self.oldestGlibc = Self.numbers(in: oldestGlibc[...])
  }

  /// Nil unless this program is one.
  package static var own: PortableFile? {
    var names = utsname()
    guard let glibc = blossom_portable_glibc(), uname(&names) == 0 else { return nil }
    let machine: String = withUnsafeBytes(of: names.machine) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
    return PortableFile(path: Processes.ownProgram, machine: "Linux " + machine, oldestGlibc: String(cString: glibc))
  }

  /// `facts` is what `uname -sm` and `getconf GNU_LIBC_VERSION` print there, perhaps after a greeting.
  package func wouldRun(given facts: String) -> Bool {
    let lines: [Substring] = facts.split(whereSeparator: \.isNewline)
    guard lines.contains(machine[...]), let glibc = lines.last(where: { $0.hasPrefix("glibc ") }) else { return false }
    return !Self.numbers(in: glibc.dropFirst("glibc ".count)).lexicographicallyPrecedes(oldestGlibc)
  }

  private static func numbers(in version: Substring) -> [Int] { version.split(separator: ".").compactMap { Int($0) } }
}
