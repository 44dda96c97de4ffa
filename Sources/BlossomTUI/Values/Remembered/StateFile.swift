import Catalog
import Platform

/// A small file of what comes back on the next launch. Losing one costs the user nothing but a default, so no failure
/// is told.
enum StateFile {
  /// Nil if it is missing or damaged.
  static func read(_ path: String) -> JSON? {
    try? JSON(parsing: Files.read(path, limit: Limits.settingsBytes))
  }

  static func write(_ fields: [String: String], to path: String) {
    try? Files.replace(path, with: Bytes(JSONEncoder().encode(fields)))
  }
}
