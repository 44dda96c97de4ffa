import Platform

/// A new, empty folder that is removed with this object.
package final class ScratchFolder: Sendable {
  package let path: String

  package init() throws {
    path = "/tmp/blossom-test-\(String(UInt64.random(in: 0 ... .max), radix: 36))"
    try Files.makeFolder(path)
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  package subscript(name: String) -> String { "\(path)/\(name)" }

  /// Returns the file's path. Folders on the way are made.
  @discardableResult
  package func write(_ text: String, to name: String) throws -> String {
    try Files.replace(self[name], with: Bytes(text.utf8))
    return self[name]
  }

  /// Empty for a file that is not there.
  package func read(_ name: String) -> String {
    String(decoding: (try? Files.read(self[name], limit: .max)) ?? [], as: UTF8.self)
  }
}
