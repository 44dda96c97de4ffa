import Catalog
import Platform

/// The shelf's side of the library: scans, resume points and plays.
extension LibraryStore {
  /// Whether any folder has been scanned, or any file played.
  package nonisolated var hasShelf: Bool { Files.exists(location.shelfPath) }

  /// Yields after each change to the shelf that a screen could show, by any Blossom.
  package nonisolated func shelfChanges() -> AsyncStream<Void> { FileWatch.changes(of: location.shelfPath) }

  /// The folders that the last scan found, by their paths. Nil asks for those of every place.
  package func knownFolders(in place: VideoPlace? = nil) async throws(StoreError) -> [String: FolderScan.Known] {
    try await use { file in
      var known: [String: FolderScan.Known] = [:]
      try file.shelf.read { shelf in
        try shelf.database.forEach("SELECT path, digest, is_mount, is_away FROM folders WHERE digest NOT NULL") {
          guard place == nil || VideoPlace(ofPath: $0.text(0)) == place else { return }
          known[$0.text(0)] = FolderScan.Known(digest: $0.integer(1), isMount: $0.flag(2), isAway: $0.flag(3))
        }
      }
      return known
    }
  }

  package func take(_ scan: FolderScan) async throws(StoreError) -> ScanTally {
    guard !scan.isEmpty else { return ScanTally() }
    return try await writeShelf(.files) { shelf, store in
      var writer = ScanWriter(shelf)
      try writer.write(scan)
      try store.settle(groups: writer.touchedGroups.union(shelf.identifyNewCopies()), on: shelf)
      return writer.tally
    }
  }

  /// Makes a file outside the user's folders known, so that it can be resumed and logged. Returns its key.
  package func addVisitor(_ video: FoundVideo, inFolder folder: String) async throws(StoreError) -> Int {
    try await writeShelf(.files) { shelf, store in
      var writer = ScanWriter(shelf)
      let key: Int = try writer.addVisitor(video, inFolder: folder)
      try store.settle(groups: writer.touchedGroups, on: shelf)
      return key
    }
  }

  /// Moves a damaged shelf away, so that a scan can make a new one. Returns where it is kept.
  package func setShelfAside() async throws(StoreError) -> String { try await use { try $0.shelf.setAside() } }

  /// Nil forgets where the video was left. With `announcing`, screens read it again. It does not need the store.
  package func keep(_ point: ResumePoint?, forVideo key: Int, announcing: Bool) async throws(StoreError) {
    try await use { file in
      try file.shelf.write(.playing(announced: announcing)) { try $0.keep(point, forVideo: key) }
    }
  }

  /// Puts a play on the shelf, where it is safe until it can be logged. It does not need the store.
  ///
  /// One that `isSeen` to have ended leaves no resume point. The same `id` again adds nothing. Returns false, and keeps
  /// nothing, if another player has finished the same film or episode since this one began.
  @discardableResult
  package func keepPlay(_ id: Int, ofVideo key: Int, began: Date, isSeen: Bool) async throws(StoreError) -> Bool {
    try await use { file in
      try file.shelf.write(.playing(announced: true)) { shelf in
        if isSeen { try shelf.keep(nil, forVideo: key) }
        let overlapping = """
          SELECT 1 FROM videos AS own JOIN videos AS other ON other.key = own.key OR other.title = own.title
          WHERE own.key = ? AND other.finished > ? AND other.season IS own.season AND other.aired IS own.aired
            AND other.chosen_episodes IS own.chosen_episodes AND (other.episodes, other.absolute) = (own.episodes, own.absolute)
            AND (other.key = own.key OR other.doubt ISNULL)
          """
        guard try !shelf.database.hasRow(overlapping, key, began) else { return false }
        try shelf.keepPlay(id, ofVideo: key, began: began, isSeen: isSeen)
        if isSeen { try shelf.database.run("UPDATE videos SET finished = ? WHERE key = ?", shelf.now(), key) }
        return true
      }
    }
  }

  /// The plays that are not in the diary yet, the oldest first.
  package func waitingPlays() async throws(StoreError) -> [Play] {
    try await use { file in
      guard try file.shelf.read({ try $0.database.hasRow("SELECT 1 FROM plays") }) == true else { return [] }
      return try file.readBesideShelf { store in try store.onShelf(store.plays(on:)) ?? [] }
    }
  }

  /// Logs a play that is ready, and then takes it off the shelf. The copies of what it played are no longer half watched.
  package func log(_ play: Play) async throws(StoreError) -> Receipt {
    let receipt: Receipt = try await apply(.played(play))
    guard receipt.refusal == nil else { return receipt }
    try await writeShelf(.playing(announced: true)) { shelf, store in
      try shelf.database.run("DELETE FROM plays WHERE id = ?", play.id)
      try shelf.note(receipt.viewings, loggedBy: play.video.key)
      for video in try store.shelvedTitle(of: play.video, on: shelf)?.videos(like: play.video) ?? [] {
        if video.resume?.began ?? .distantFuture <= play.began { try shelf.keep(nil, forVideo: video.key) }
      }
    }
    return receipt
  }

  /// Moves what corrected videos have logged to their right titles and episodes, as one change. Nil if nothing moved.
  package func moveMisfiledViewings() async throws(StoreError) -> Receipt? {
    let all: [MisfiledViewings] = try await use { file in
      let sql = "SELECT 1 FROM logged WHERE is_to_move OR was_moved LIMIT 1"
      guard try file.shelf.read({ try $0.database.hasRow(sql) }) ?? false else { return [] }
      return try file.readBesideShelf { store in try store.onShelf(store.misfiledViewings(on:)) ?? [] }
    }
    guard !all.isEmpty else { return nil }
    let refiled: Refiled = try await use { file in
      try file.write(.usersChange) { store in
        let refiled: Refiled = try ChangeRecorder(store).refile(all)
        // Before the store has them, so that no failure leaves a viewing that the next correction would miss.
        try file.shelf.write(.playing(announced: false)) { shelf in
          for (record, video) in refiled.new { try shelf.note([record], loggedBy: video) }
        }
        return refiled
      }
    }
    try await writeShelf(.playing(announced: false)) { shelf, _ in
      for own in all { try shelf.database.run("UPDATE logged SET is_to_move = 0 WHERE video = ?", own.video) }
      for old in refiled.old {
        try shelf.database.run("UPDATE logged SET was_moved = 1 WHERE viewing = ?", old.id.number)
      }
    }
    return if refiled.receipt.didChange { refiled.receipt } else { nil }
  }

  func apply(_ change: FileChange) async throws(StoreError) -> Receipt {
    try await use { file in
      do {
        return try file.readBesideShelf { store in
          try file.shelf.write(.files) { try FileChangeMaker(shelf: $0, store: store).make(change) }
        }
      } catch let refusal as Refusal {
        return Receipt(refusal)
      }
    }
  }

  func writeShelf<Value: Sendable>(_ purpose: ShelfFile.Purpose, _ body: @Sendable (Shelf, Store) throws -> Value)
    async throws(StoreError) -> Value
  {
    try await use { file in
      try file.readBesideShelf { store in try file.shelf.write(purpose) { try body($0, store) } }
    }
  }
}
