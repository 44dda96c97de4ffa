import Catalog
import Platform

/// Copies of the records, named like `backups/downloads.sqlite.12.2024-03-01.backup`.
struct Backups {
  struct Backup: Equatable {
    let path: String
    /// Counts up, so that the order holds whatever the clock does.
    let serial: Int
    let day: Day
    var kind: Kind = .ordinary
  }

  /// By the ending of the file's name. A Blossom of format 1 ignores names with these, so it neither restores these
  /// backups nor deletes them.
  enum Kind: String, CaseIterable {
    /// It followed some of a day's changes, and the day's next backup takes its place.
    case running = ".after.backup"
    /// The way back to an older Blossom. The latest is always kept.
    case beforeUpgrade = ".before-upgrade.backup"
    case ordinary = ".backup"
  }

  private let location: StoreLocation

  init(_ location: StoreLocation) { self.location = location }

  /// The latest first.
  var all: [Backup] {
    let prefix: String = location.name + "."
    let backups: [Backup] = Files.names(in: folder).filter { $0.hasPrefix(prefix) }.compactMap { name in
      var bare: Substring = name.dropFirst(prefix.count)
      let kind: Kind? = Kind.allCases.first { name.hasSuffix($0.rawValue) }
      if let kind { bare = bare.dropLast(kind.rawValue.count) }
      let parts: [Substring] = bare.split(separator: ".")
      guard parts.count == 2, let serial = Int32(parts[0]), let day = Day(String(parts[1])) else { return nil }
      return Backup(
        path: "\(folder)/\(name)", serial: Int(serial), day: day, kind: kind ?? .ordinary)
    }
    return backups.sorted { $0.serial > $1.serial }
  }

  /// Makes none if `isWanted` says no once the lock is held, since another process may just have made one.
  ///
  /// The copy is checked before any older one goes, so a damaged store never pushes out a good backup.
  func make(of source: Database, on day: Day, as kind: Kind, if isWanted: () throws -> Bool = { true }) throws {
    try location.exclusively {
      guard try isWanted() else { return }
      let serial: Int = (all.first?.serial ?? 0) + 1
      try writeRecords(of: source, to: "\(folder)/\(location.name).\(serial).\(day)\(kind.rawValue)")
      let kept: [Backup] = Self.worthKeeping(among: all)
      for backup in all {
        if !kept.contains(backup) {
          try Files.removeFile(backup.path)
        } else if !backup.path.hasSuffix(Kind.ordinary.rawValue) {
          try Files.move(backup.path, to: backup.path + Kind.ordinary.rawValue)
        }
      }
    }
  }

  /// Writes a backup under any name. Needs the lock.
  func writeRecords(of source: Database, to path: String) throws {
    try location.draft(in: Files.folder(of: path)) { copy in
      try copy.copy(from: source, leavingEmpty: DerivedTables.all) {
        // The entries cannot be counted without deriving them, which would make listing the backups slow.
        guard try copy.tableNames.contains("listing") else { return }
        try copy.execute(
          """
          CREATE TABLE IF NOT EXISTS main.backup (items INTEGER NOT NULL);
          DELETE FROM main.backup;
          INSERT INTO main.backup SELECT count(*) FROM source.listing;
          """)
      }
      try copy.checkIntegrity()
    } install: { draft in
      try Files.move(draft, to: path)
    }
  }

  /// The last five, and the latest of each of the last 7 days, 8 weeks and 12 months that have one.
  ///
  /// Only days with a backup count, so neither a long absence nor a wrong clock makes old ones go.
  static func worthKeeping(among all: [Backup]) -> [Backup] {
    let days: [Backup] = all.uniqued(by: \.day)
    let latestFirst: [Backup] = all.filter { $0.kind != .running || days.contains($0) }
    let weeks: [Backup] = latestFirst.uniqued { $0.day.adding(days: -$0.day.weekday) }
    let months: [Backup] = latestFirst.uniqued { $0.day.year * 12 + $0.day.month }
    let upgrades: [Backup] = latestFirst.filter { $0.kind == .beforeUpgrade }
    let kept: [ArraySlice<Backup>] = [
      latestFirst.prefix(5), days.prefix(7), weeks.prefix(8), months.prefix(12), upgrades.prefix(1),
    ]
    return latestFirst.filter { backup in kept.contains { $0.contains(backup) } }
  }

  func warning(of failure: StoreError.Reason) -> String {
    let fix: String =
      switch failure {
      case .full: "Free some space for \(folder.singleLine)."
      case .damaged: "Downloads is damaged: run blossom doctor."
      default: "Check the folder \(folder.singleLine)."
      }
    return "The change is saved, but no backup could be made. \(fix)"
  }

  var folder: String { Files.folder(of: location.path) + "/backups" }
}
