import Catalog
import Platform

/// One run through what is due. It remembers which services are down, so that each holds up only its own work.
struct RefreshPass: Sendable {
  /// When a title's pictures are fetched.
  enum Pictures {
    case now
    /// In another turn, unless something failed: a second turn would count that twice.
    case laterIfAllIsWell
    case never
  }

  private typealias PictureFile = (picture: Picture, bytes: Bytes, isSmall: Bool)

  let refresher: Refresher
  var matcher: TitleMatcher
  private var kindsDown: Set<Kind> = []
  private var hasLiveSource: Bool = true
  private var pictureServersDown: Set<String?> = []
  /// Those that have given a good answer in this run, so that a bad one is the item's own fault.
  private var kindsUp: Set<Kind> = []
  private var pictureServersUp: Set<String?> = []

  init(_ refresher: Refresher) {
    self.refresher = refresher
    matcher = TitleMatcher(refresher.lookup)
  }

  var library: LibraryStore { refresher.library }

  var metOutage: Bool { !kindsDown.isEmpty || !pictureServersDown.isEmpty }

  /// Whether some server has given a good answer in this run.
  var isAnswering: Bool { !kindsUp.isEmpty || !pictureServersUp.isEmpty }

  /// Takes in what a copy of this pass has found out about the services.
  mutating func learn(from other: RefreshPass) {
    kindsDown.formUnion(other.kindsDown)
    kindsUp.formUnion(other.kindsUp)
    pictureServersDown.formUnion(other.pictureServersDown)
    pictureServersUp.formUnion(other.pictureServersUp)
    hasLiveSource = hasLiveSource && other.hasLiveSource
  }

  func canServe(_ entry: DueEntry) -> Bool {
    let needsLiveSource: Bool = entry.kind.isTitle && entry.standing == .placeholder
    return !kindsDown.contains(entry.kind) && (hasLiveSource || !needsLiveSource)
  }

  mutating func takeWait() -> Duration { matcher.spacing.takeWait() }

  /// Returns whether its pictures were left for another turn.
  /// Throws only if the store fails or the task is cancelled.
  @discardableResult
  mutating func refresh(_ title: RecordID, pictures: Pictures = .now) async throws -> Bool {
    guard let before = try await holdings(of: title), canAdvance(before) else { return false }
    let isPicture: @Sendable (Bytes) -> Bool = refresher.isPicture
    try await library.write(.bookkeeping) { try $0.dropUnfit(of: title, isPicture: isPicture) }
    var attempts: [Store.Attempt] = []
    do {
      guard let described = try await describe(title) else { return false }
      attempts.append(described)
      attempts.append(try await fetchEpisodes(of: title))
    } catch let error as CatalogError {
      let attempt: Store.Attempt = try attempt(after: error, isServerUp: kindsUp.contains(before.item.kind))
      if attempt != .failed { kindsDown.insert(before.item.kind) }
      attempts.append(attempt)
    }
    var files: [PictureFile] = []
    let leavesPictures: Bool = pictures != .now && attempts.allSatisfy { $0 == .done }
    if leavesPictures {
      attempts.append(.waiting)
    } else if pictures != .never {
      attempts += try await fetchPictures(of: title, into: &files)
    }
    let attempt: Store.Attempt = [.putOff, .doubtful, .waiting, .failed].first(where: attempts.contains) ?? .done
    // One write takes all this, since each waits for the disk. What is still to fill in is on screen, so it is told of.
    try await library.write(.otherChange) { [files] store in
      for file in files { try store.keep(file.bytes, as: file.picture, isSmall: file.isSmall, for: title) }
      try store.record(attempt, for: title)
    }
    return leavesPictures
  }

  func holdings(of title: RecordID) async throws -> Holdings? {
    try await library.read { try $0.holdings(of: title) }
  }

  /// Fetches a show's episodes, unless its details say that those which are kept are still right.
  mutating func fetchEpisodes(of title: RecordID) async throws -> Store.Attempt {
    guard let holdings = try await holdings(of: title), holdings.episodesExpiry <= library.now() else { return .done }
    let areConfirmed = try await library.write(.bookkeeping) { try $0.confirmEpisodes(of: title) }
    guard let fetch = try await library.read({ try EpisodeFetch(forEntryOf: title, reusing: areConfirmed, in: $0) })
    else {
      return .done
    }
    guard let answer = try await fetch.ask(with: &matcher) else { return .failed }
    try await library.write(.otherChange) { try $0.take(answer, forEntryOf: title) }
    return .done
  }

  /// False if all that it needs would come from a picture server that is down.
  private func canAdvance(_ holdings: Holdings) -> Bool {
    let now = library.now()
    guard holdings.factsExpiry > now, !holdings.item.isUnmatched else { return true }
    let needed: [Picture] = holdings.wantedPictures.filter { holdings.expiry(of: $0) <= now }
    return needed.isEmpty || needed.contains { !pictureServersDown.contains($0.server) }
  }

  /// Matches the title if need be, and fetches its details. Nil if it must wait until a live source is in use.
  private mutating func describe(_ title: RecordID) async throws -> Store.Attempt? {
    guard let unmatched = try await holdings(of: title) else { return .done }
    var answer: TitleMatcher.Answer?
    if unmatched.item.isUnmatched || refresher.lookup.mustMatch(unmatched.item) {
      guard try await library.read({ try $0.title(title)?.kind }) != nil,
        let question = try await library.read({ try $0.question(about: title) })
      else { return .failed }
      let given: TitleMatcher.Answer = try await matcher.match(question)
      if given != .noLiveSource { try await library.write(.otherChange) { try $0.take(given, forEntryOf: title) } }
      answer = given
    }
    guard let current = try await holdings(of: title) else { return .done }
    if current.item.standing > .placeholder || !current.item.kind.isTitle, current.detailExpiry <= library.now() {
      matcher.spacing.count(current.item.kind)
      try await library.refresh(current.item.id, with: detail(of: current.item, savedAs: title))
      kindsUp.insert(current.item.kind)
    }
    guard answer != .noLiveSource else {
      hasLiveSource = false
      if unmatched.isLacking && current.item.standing == .starter {
        try await library.write(.otherChange) { try $0.record(.waiting, for: title) }
      }
      return nil
    }
    return current.item.isUnmatched ? .failed : .done
  }

  /// The look-up has tried an item's own ids by the time that it finds nothing. That leaves TheTVDB's.
  private mutating func detail(of item: Item, savedAs title: RecordID) async throws -> Detail {
    let lookup: any TitleLookup = refresher.lookup
    do { return try await lookup.detail(of: item) } catch {
      // A source that is not in use can't say that an id is gone.
      guard error.reason == .notFound, item.kind.isTitle, item.id.source.givesDetails,
        lookup.canDescribe(Item(id: item.id, name: item.name))
      else { throw error }
      if let id = try await library.read({ try $0.question(about: title)?.tvdbID }),
        let show = try await lookup.shows(withTVDBID: id)?.first
      {
        var detail: Detail = try await lookup.detail(of: show)
        detail.item.aliases.append(item.id)
        return detail
      }
      try await library.write(.otherChange) { try $0.noteGone(title) }
      throw error
    }
  }

  private mutating func fetchPictures(of title: RecordID, into files: inout [PictureFile]) async throws -> [Store
    .Attempt]
  {
    guard let holdings = try await holdings(of: title) else { return [] }
    var attempts: [Store.Attempt] = []
    for picture in holdings.wantedPictures where holdings.expiry(of: picture) <= library.now() {
      guard !pictureServersDown.contains(picture.server) else {
        attempts.append(.waiting)
        continue
      }
      do {
        let file: Bytes = try await refresher.lookup.file(
          of: picture, width: holdings.width(of: picture), isWhole: refresher.isPicture)
        pictureServersUp.insert(picture.server)
        files.append((picture, file, holdings.wantsSmallPoster))
      } catch {
        let attempt: Store.Attempt = try attempt(after: error, isServerUp: pictureServersUp.contains(picture.server))
        if attempt != .failed { pictureServersDown.insert(picture.server) }
        attempts.append(attempt)
      }
    }
    return attempts
  }

  /// A network's sign-in page looks just like one broken picture, until the server has given a good one.
  private func attempt(after error: CatalogError, isServerUp: Bool) throws -> Store.Attempt {
    try Task.checkCancellation()
    if error.stopsWork { return .putOff }
    if error.reason == .notFound || isServerUp { return .failed }
    return .doubtful
  }
}

extension Picture {
  fileprivate var server: String? { WebAddress.origin(of: template) }
}

extension Store {
  /// False if they must be fetched again. The days and names of episodes still to air change without notice.
  fileprivate func confirmEpisodes(of title: RecordID) throws -> Bool {
    guard let entry = try entry(holding: title), let holdings = try holdings(of: title),
      let kept = try keptGuide(withAnyOf: entry.ids, numbering: entry.numbering),
      let stamp = try holdings.factsKey.flatMap(detail(at:))?.episodeStamp,
      stamp == kept.stamp, kept.fetched + holdings.termsLimit > now(),
      try episodes(ofGuide: kept.key, from: Day(localAt: kept.fetched)).isEmpty
    else { return false }
    try database.run("UPDATE guides SET checked = ? WHERE key = ?", now(), kept.key)
    return true
  }
}
