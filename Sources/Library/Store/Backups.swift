import Catalog
import Platform

/// Copies of the store without its pictures, named like `backups/downloads.sqlite.12.2024-03-01`.
struct Backups {
  struct Backup {
    let path: String
    /// Counts up, so that the order holds whatever the clock does.
    let serial: Int
    let day: Day
  }

  private static let kept: Int = 5
  private let location: StoreLocation

  init(_ location: StoreLocation) { self.location = location }

  /// The latest first.
  var all: [Backup] {
    let prefix: String = location.name + "."
    return Files.names(in: folder).filter { $0.hasPrefix(prefix) }.compactMap { name in
      let parts: [Substring] = name.dropFirst(prefix.count).split(separator: ".")
      guard parts.count == 2, let serial = Int32(parts[0]), let day = Day(String(parts[1])) else { return nil }
      return Backup(path: "\(folder)/\(name)", serial: Int(serial), day: day)
    }.sorted { $0.serial > $1.serial }
  }

  /// The copy is checked before the oldest goes, so a damaged store never pushes out a good backup.
  func make(of source: Database, on day: Day, unlessMadeThatDay: Bool = false) throws {
    var isWanted: Bool { !unlessMadeThatDay || all.first?.day != day }
    guard isWanted else { return }
    try location.exclusively {
      guard isWanted else { return }
      try location.draft(in: folder) { copy in
        try copy.copyAllButPictures(from: source)
        try copy.checkIntegrity(thoroughly: false)
      } install: { draft in
        try Files.move(draft, to: "\(folder)/\(location.name).\((all.first?.serial ?? 0) + 1).\(day)")
      }
      for old in all.dropFirst(Self.kept) { unlink(old.path) }
    }
  }

  /// Passes over backups that are damaged or too new. Also returns where the replaced file went, if there was one.
  func restoreLatest(on day: Day) throws -> (Backup, String?) {
    guard !all.isEmpty else { throw StoreError.Reason.noBackup }
    return try location.exclusively {
      let keptPath: String? = Files.exists(location.path) ? unusedPath(on: day) : nil
      for backup in all {
        do {
          let source: Database = try Database(path: backup.path, immutable: true, vfs: location.vfs)
          _ = try location.schema.version(of: source)
          try source.checkIntegrity(thoroughly: true)
          try location.replace(keepingAs: keptPath) { try $0.copyAllButPictures(from: source) }
          return (backup, keptPath)
        } catch StoreError.Reason.damaged, StoreError.Reason.newer {
          continue
        }
      }
      throw StoreError.Reason.noBackup
    }
  }

  private var folder: String { Files.folder(of: location.path) + "/backups" }

  private func unusedPath(on day: Day) -> String {
    let first: String = "\(location.path).replaced-\(day)"
    var (path, number): (String, Int) = (first, 2)
    while Files.exists(path) { (path, number) = ("\(first).\(number)", number + 1) }
    return path
  }
}

extension Database {
  /// Fills this empty database with another's tables, of whatever version, as they are at one moment.
  func copyAllButPictures(from source: Database) throws {
    try run("ATTACH ? AS source", source.address)
    try transaction(writing: false) {
      let parts: [(isTable: Bool, name: String, sql: String)] = try all(
        """
        SELECT type = 'table', name, sql FROM source.sqlite_master
        WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite_%' ORDER BY 1 DESC
        """
      ) { ($0.flag(0), $0.text(1), $0.text(2)) }
      for part in parts { try run(part.sql) }
      for part in parts where part.isTable && part.name != "pictures" {
        let table: String = "\"\(part.name.replacing("\"", with: "\"\""))\""
        try run("INSERT INTO main.\(table) SELECT * FROM source.\(table)")
      }
      for setting in ["application_id", "user_version"] {
        try execute("PRAGMA main.\(setting) = \(try integer("PRAGMA source.\(setting)") ?? 0)")
      }
    }
    try run("DETACH source")
  }
}
