import Catalog
import Library
import Platform

/// Brings what one media server has to the shelf, and what was watched there to the diary.
struct ServerKeeper {
  struct Outcome {
    var tally: ScanTally = .init()
    var logging: ServerLogging?
  }

  /// Deletions and changes of metadata that hide from a short look are found by a whole listing this often.
  private static let longestUnlisted: TimeInterval = 86_400

  let keeper: FileKeeper
  let server: any MediaServer

  private var library: LibraryStore { keeper.library }
  private var name: String { server.account.name }
  private var listing: ServerListing { ServerListing(place: .server(name)) }

  func look(after earlier: ServerBookmark, wantsAll: Bool, progress: @escaping Importer.ProgressHandler) async throws
    -> Outcome
  {
    let age: TimeInterval = earlier.listed.map(library.now().timeIntervalSince) ?? .infinity
    let pull = ServerPull(from: server, library: library, bookmark: earlier)
    try await pull.run(wantsAll: wantsAll || !(0..<Self.longestUnlisted).contains(age))
    var outcome = Outcome()
    var bookmark: ServerBookmark = pull.bookmark
    bookmark.asked = library.now()
    bookmark.trouble = nil
    outcome.tally = try await library.take(scan(after: pull, wasAway: earlier.trouble != nil))
    let isFirst: Bool = earlier.survey == nil
    let (update, diary): (ServerUpdate, ServerDiary) = try await judge(pull, isFirst: isFirst)
    var early = ServerUpdate()
    early.positions = update.positions
    // Matching a first history takes minutes, and these need not wait for that.
    if !early.positions.isEmpty { try await library.take(early, nil, fromServer: name) }
    if !diary.isEmpty {
      let batch: ImportBatch = diary.batch(isFirst: isFirst)
      let summary: String = batch.summary ?? ""
      let importer = Importer(library: library, lookup: keeper.lookup, pause: keeper.time.sleep)
      let report: ImportReport = try await importer.run(batch, dryRun: false, progress: progress)
      outcome.logging = ServerLogging(server: name, summary: summary, report: report, isFirst: isFirst)
    }
    // Only now does it count as heard. After a failure it is all told again, which adds nothing twice.
    try await library.take(update, bookmark, fromServer: name)
    return outcome
  }

  /// Takes the server's present resume point for a video that is about to be played.
  func catchUp(with video: Video) async throws {
    guard let id = video.handle?.itemID else { return }
    guard let item = try await server.items(withIDs: [id]).first else {
      throw RemoteFailure("\(video.path.fileName.singleLine) is no longer on \(name). Run blossom scan to see what is.")
    }
    let earlier: ServerItemState? = try await library.states(of: [id], onServer: name)[id]
    let whole: ServerItem = try await server.completing(item)
    guard let point = witness(for: nil).resumePoint(of: whole, after: earlier) else { return }
    var update = ServerUpdate()
    update.positions = [ServerUpdate.Position(path: video.path, point: point)]
    try await library.take(update, nil, fromServer: name)
  }

  private func witness(for bookmark: ServerBookmark?) -> ServerWitness {
    ServerWitness(
      keepsMarkOnStart: bookmark?.survey?.keepsMarkOnStart ?? false, hasHistory: bookmark?.hasHistory ?? false,
      now: library.now())
  }

  private func scan(after pull: ServerPull, wasAway: Bool) async throws -> FolderScan {
    let items: [ServerItem] = if pull.isWhole { pull.items } else { pull.items.filter { pull.earlier[$0.id] == nil } }
    guard pull.isWhole || wasAway || !items.isEmpty else { return FolderScan() }
    let known: [String: FolderScan.Known] = try await library.knownFolders(in: listing.place)
    var scan: FolderScan = listing.scan(of: items, isWhole: pull.isWhole, known: known)
    if pull.isWhole && items.isEmpty {
      // A server whose drive is not mounted may list nothing.
      scan.away = scan.gone.filter { known[$0]?.isAway == false }
      scan.gone = []
    } else if wasAway && !pull.isWhole {
      scan.back = known.filter(\.value.isAway).map(\.key)
    }
    return scan
  }

  private func judge(_ pull: ServerPull, isFirst: Bool) async throws -> (ServerUpdate, ServerDiary) {
    let witness: ServerWitness = witness(for: pull.bookmark)
    var update = ServerUpdate()
    var diary = ServerDiary(of: server.account)
    update.plays = pull.plays.map(\.key)
    let plays: [ServerPlay] = pull.playsOfFilmsAndShows
    var rows: [String: [ServerPlay]] = Dictionary(grouping: plays, by: \.item.id)
    let changed: [ServerItem] = pull.items.filter {
      pull.isWhole || rows[$0.id] != nil || !$0.parts.isEmpty
        || !ServerWitness.isUnchanged($0, from: pull.earlier[$0.id])
    }
    guard !changed.isEmpty || !plays.isEmpty else { return (update, diary) }
    let uses: [String: ServerVideoUse] = try await library.uses(ofVideosOnServer: name)
    // A file that is renamed or replaced gets a new id, and keeps its marks.
    let newcomers: [Int] = changed.filter { $0.isWatched && pull.earlier[$0.id] == nil }.map(\.identity)
    let former: [Int: ServerItemState] = try await library.states(ofIdentities: newcomers, onServer: name)
    for item in changed {
      let earlier: ServerItemState? = pull.earlier[item.id] ?? former[item.identity]
      let path: String = item.files.first.map(listing.path) ?? ""
      let use: ServerVideoUse? = uses[path]
      let own: [ServerPlay] = rows.removeValue(forKey: item.id) ?? []
      var (state, evidence) = witness.judge(item, after: earlier, rows: own.count, use: use)
      var moments: [Date?] = own.map { ServerWitness.start(ofPlayEnding: $0.ended, seconds: item.seconds) }
      // After connecting again, the diary is told what it was told before.
      let isHalfWatched: Bool = !item.parts.isEmpty && state.settled == nil && state.told == nil
      if isFirst, evidence == nil, own.isEmpty, item.isWatched, !isHalfWatched {
        evidence = .watched(at: earlier?.told)
      }
      if case .watched(let moment) = evidence { moments.append(moment) }
      if case .perhaps(let moment) = evidence { update.doubts.append((path, moment)) }
      if let asked = earlier?.asked, state.asked == nil { update.settledDoubts.append((path, asked)) }
      state.told = moments.compactMap(\.self).max() ?? state.told
      if state != pull.earlier[item.id] { update.states.append((item.id, state)) }
      if let point = witness.resumePoint(of: item, after: isFirst ? nil : pull.earlier[item.id]) {
        update.positions.append(ServerUpdate.Position(path: path, point: point))
      }
      for moment in moments {
        if let moment, ServerWitness.isEcho(at: moment, seconds: item.seconds, of: use) { continue }
        // The diary may have it under the title that it had then.
        if use?.isCorrected == true, isFirst, let earlier, moment ?? .distantPast <= earlier.told ?? .distantPast {
          continue
        }
        diary.add(item, at: moment, corrected: try await correction(in: use))
      }
    }
    // What is left has been deleted there, and is known only by its name.
    for play in plays where rows[play.item.id] != nil { diary.add(play.item, at: play.ended, corrected: nil) }
    return (update, diary)
  }

  private func correction(in use: ServerVideoUse?) async throws(StoreError) -> ShelvedFile? {
    guard let use, use.isCorrected else { return nil }
    return try await library.answer(FileQuery(.key(use.key)))
  }
}

/// What a look at a server brought to the diary.
package struct ServerLogging: Sendable {
  package let server: String
  /// As the history has it.
  package let summary: String
  package let report: ImportReport
  /// It is all that had been watched there before.
  package let isFirst: Bool
}
