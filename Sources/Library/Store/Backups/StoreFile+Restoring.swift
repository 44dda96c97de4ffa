import Platform

/// Going back to a backup: as one change while the store is whole, and with a new file once it is not.
extension StoreFile {
  /// The latest first.
  func restorePoints() -> [RestorePoint] {
    Backups(location).all.map { backup in
      var point = RestorePoint(path: backup.path, day: backup.day)
      do { point.counts = try counts(inFile: backup.path) } catch { point.problem = Self.cause(of: error) }
      return point
    }
  }

  /// With no file named, it takes the latest backup that is whole.
  func planRestore(from chosen: String?) throws -> RestorePlan {
    var present: RecordCounts?
    var isNewer = false
    do {
      present = try read { store in
        try store.database.checkIntegrity()
        return try RecordCounts(of: store.database)
      }
    } catch let reason as StoreError.Reason where [.damaged, .missing, .newer].contains(reason) {
      close()
      isNewer = reason == .newer
      if reason == .damaged, chosen == nil, let own = try countsIfWhole(inFile: location.path) {
        return RestorePlan(
          source: RestorePoint(path: location.path, day: nil, counts: own), present: nil, isRepair: true)
      }
    }
    let source: RestorePoint = try chosen.map(restorePoint(at:)) ?? latestWholeBackup()
    return RestorePlan(source: source, present: present, replacesNewerStore: isNewer)
  }

  private func latestWholeBackup() throws -> RestorePoint {
    for backup in Backups(location).all {
      guard let counts = try countsIfWhole(inFile: backup.path) else { continue }
      return RestorePoint(path: backup.path, day: backup.day, counts: counts)
    }
    throw StoreError.Reason.noBackup
  }

  func replaceFile(with source: Database, isRepair: Bool) throws -> RestoreResult {
    close()
    var keptPath: String?
    if Files.exists(location.path) { keptPath = location.unusedPath(replacedOn: today.description) }
    let leftEmpty: [String] = if isRepair { DerivedTables.all } else { ["pictures", "state"] }
    try location.exclusively {
      try location.replace(keepingAs: keptPath) { database in
        try database.copy(from: source, leavingEmpty: leftEmpty)
        let machine: String = StoreLocation.machineMark(forStoreAt: location.path)
        try location.schema.prepare(Store(database, now: now, machine: machine))
      }
    }
    return RestoreResult(keptPath: keptPath, canBeUndone: false)
  }

  private func countsIfWhole(inFile path: String) throws -> RecordCounts? {
    do { return try counts(inFile: path) } catch StoreError.Reason.damaged, StoreError.Reason.newer { return nil }
  }

  /// A backup may be named by its file's name alone.
  private func restorePoint(at given: String) throws -> RestorePoint {
    let backup: Backups.Backup? = Backups(location).all.first {
      guard Files.exists(given) else { return $0.path.hasSuffix("/" + given) }
      return Files.realPath(of: given) == Files.realPath(of: $0.path)
    }
    let path: String = backup?.path ?? given
    guard Files.exists(path) else { throw StoreError.Reason.badBackup(path: given, cause: "there is no such file") }
    do {
      return RestorePoint(path: path, day: backup?.day, counts: try counts(inFile: path))
    } catch {
      var cause: String = Self.cause(of: error)
      if StoreError.Reason(error) == .damaged && backup == nil {
        cause += ", or not a backup. An export comes in with blossom import"
      }
      throw StoreError.Reason.badBackup(path: given, cause: cause)
    }
  }

  private static func cause(of error: any Error) -> String {
    switch StoreError.Reason(error) {
    case .newer: "it was written by a newer Blossom"
    case .damaged: "it is damaged"
    case .failed(let cause): cause
    default: "it can't be opened"
    }
  }

  /// Throws unless every record in the file can be read.
  private func counts(inFile path: String) throws -> RecordCounts {
    let database = try open(path)
    for table in try database.tableNames where !DerivedTables.all.contains(table) {
      try database.checkIntegrity(of: "'\(table.replacing("'", with: "''"))'")
    }
    return try RecordCounts(of: database)
  }

  /// A file with no log beside it is opened so that reading it leaves no trace.
  func open(_ path: String) throws -> Database {
    try location.openChecked(path, immutable: StoreLocation(path: path).isSelfContained)
  }
}

extension RecordCounts {
  /// Of a store or a backup, in any format.
  fileprivate init(of database: Database) throws {
    func number(_ sql: String) throws -> Int { try database.integer(sql) ?? 0 }
    let tables: [String] = try database.tableNames
    guard tables.contains("titles") else {
      self.init(
        items: try number("SELECT count(*) FROM entries"), viewings: try number("SELECT sum(watched) FROM entries"),
        ratings: try number("SELECT count(rating) FROM entries"))
      return
    }
    // In a damaged store the entries may be past counting, and the titles are then near enough.
    let entries: Int? = try? number(
      tables.contains("backup") ? "SELECT items FROM backup" : "SELECT count(*) FROM listing")
    self.init(
      items: try entries ?? number("SELECT count(*) FROM titles WHERE NOT deleted"),
      viewings: try number("SELECT count(*) FROM viewings WHERE NOT deleted"),
      ratings: try number("SELECT count(*) FROM ratings WHERE NOT deleted"))
  }
}
