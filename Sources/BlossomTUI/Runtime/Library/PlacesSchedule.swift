import Catalog
import Library
import Media
import Platform
import Settings

/// Keeps up with the user's hosts and media servers while the app runs, and works through the copies.
@MainActor final class PlacesSchedule {
  private enum Errand: Hashable {
    case ticking, signingIn, copying
    case looking(VideoPlace)
    case other(serial: Int)
  }

  /// Lets the launch finish first.
  private static let firstWait: Duration = .seconds(1)
  private static let rest: Duration = .seconds(30)

  private let keeper: FileKeeper
  private let time: TimeSource
  private let post: @Sendable (FilesEvent) -> Void
  /// Called when the shelf has videos to be matched.
  private let match: @MainActor () -> Void
  private var tasks: [Errand: Task<Void, Never>] = [:]
  private var knownPlaces: [VideoPlace] = []
  private var lastSerial: Int = 0
  /// A trouble is told once, until its errand has worked again.
  private var told: Set<Errand> = []
  private var toldOfCopies: Set<String> = []
  private var hasMoreToCopy: Bool = false
  private var isStopped: Bool = false

  init(
    keeper: FileKeeper, time: TimeSource, post: @escaping @Sendable (FilesEvent) -> Void,
    match: @escaping @MainActor () -> Void
  ) {
    self.keeper = keeper
    self.time = time
    self.post = post
    self.match = match
  }

  var taskCount: Int { tasks.count }

  /// It ends by itself if the settings name no such place.
  func start() {
    run(.ticking) { [self] in
      var wait: Duration = Self.firstWait
      while await !places().isEmpty {
        do { try await time.sleep(wait) } catch { return }
        await lookEverywhere(.ifDue)
        wait = Self.rest
      }
    }
  }

  func stop() {
    isStopped = true
    for task in tasks.values { task.cancel() }
  }

  /// For the user's own refresh, which tells of troubles again.
  func lookNow() {
    told = []
    toldOfCopies = []
    run { [self] in await lookEverywhere(.news) }
  }

  func add(folder typed: String) {
    run { [self] in
      let (folder, found): (String, RemotePlaces.Report) = try await RemotePlaces(keeper).add(typed)
      var report = FileKeeper.ScanReport(folders: try keeper.currentConfig().folders)
      report.add(found)
      post(.added(folder, report))
      match()
      start()
    }
  }

  func signIn(_ way: ServerConnector.Way) {
    let earlier: Task<Void, Never>? = tasks[.signingIn]
    run { [self] in
      await earlier?.value
      run(.signingIn) { [self] in await finishSigningIn(way) }
    }
  }

  func stopSigningIn() { tasks[.signingIn]?.cancel() }

  /// Copies what is not here yet. If all of it is, the copies are what is meant.
  func keepCopies(of picks: [Pick]) {
    run { [self] in
      try await keeper.catchUpWithCopies()
      let owned: [ItemID: OwnedTitle] = try await keeper.library.answer(OwnedQuery(picks.map(\.item)))
      let chosen: [(item: Item, copy: OwnedCopy)] = picks.flatMap { pick in
        guard let title = owned[pick.item.id] else { return [(item: Item, copy: OwnedCopy)]() }
        return title.copies(for: pick.subject?.part ?? .whole).map { (title.item, $0) }
      }
      let wanted = chosen.filter(\.copy.canBeCopied)
      guard wanted.isEmpty else { return try await add(wanted) }
      let kept: [KeptCopy] = chosen.flatMap(\.copy.kept)
      guard !kept.isEmpty else { return post(.places(.said(chosen.isEmpty ? Words.nothingToCopy : Words.alreadyHere))) }
      let canBeMadeAgain: Bool = chosen.allSatisfy {
        $0.copy.isElsewhereToo || !$0.copy.kept.contains(where: \.isWhole)
      }
      guard chosen.count > 1 || !canBeMadeAgain else { return delete(kept) }
      post(.places(.asksToDelete(kept, question: Words.question(deleting: kept, canBeMadeAgain: canBeMadeAgain))))
    }
  }

  func delete(_ copies: [KeptCopy]) {
    run { [self] in
      try await Copier(keeper).delete(copies)
      post(.places(.said(Words.deleted(copies))))
    }
  }

  private func add(_ wanted: [(item: Item, copy: OwnedCopy)]) async throws {
    var names: [String] = []
    toldOfCopies = []
    for (item, copy) in wanted {
      do {
        names.append(try await Copier(keeper).add(copy, of: item))
      } catch let refusal as RemoteFailure {
        tellOfCopying(refusal.description)
      }
    }
    guard !names.isEmpty else { return }
    post(.places(.said(Words.copying(names))))
    copyWhatWaits()
  }

  private func finishSigningIn(_ way: ServerConnector.Way) async {
    do {
      let accounts: [ServerAccount] = try await ServerConnector(keeper).connect(way) { [post] in
        post(.places(.code($0)))
      }
      post(.places(.signInEnded(names: accounts.map(\.name), failure: nil)))
      for account in accounts { look(at: .server(account.name), .whole, isNew: true) }
      start()
    } catch {
      if !Task.isCancelled { post(.places(.signInEnded(names: [], failure: "\(error)"))) }
    }
  }

  private func places() async -> [VideoPlace] {
    do {
      knownPlaces = try await Task.detached { [keeper] in try RemotePlaces(keeper).all() }.value
    } catch {
      // The settings may be half edited. A look at what they had before says what is wrong with them.
    }
    return knownPlaces
  }

  private func lookEverywhere(_ depth: RemotePlaces.Depth) async {
    for place in await places() { look(at: place, depth) }
    if !knownPlaces.isEmpty { copyWhatWaits() }
  }

  private func look(at place: VideoPlace, _ depth: RemotePlaces.Depth, isNew: Bool = false) {
    run(.looking(place)) { [self] in
      var trouble: String?
      do {
        let report: RemotePlaces.Report = try await RemotePlaces(keeper).look(at: place, depth)
        trouble = report.troubles.first
        if !report.newTroubles.isEmpty { told.remove(.looking(place)) }
        if isNew && report.tally.added > 0 { post(.places(.listed)) }
        for logging in report.loggings { post(.places(.logged(logging))) }
        if report.tally != ScanTally() { match() }
      } catch {
        trouble = "\(error)"
      }
      guard let trouble else { return _ = told.remove(.looking(place)) }
      if !Task.isCancelled && told.insert(.looking(place)).inserted { post(.trouble(trouble)) }
    }
  }

  private func copyWhatWaits() {
    hasMoreToCopy = true
    run(.copying) { [self] in
      while hasMoreToCopy {
        hasMoreToCopy = false
        let (news, sink) = AsyncStream<Copier.News>.makeStream()
        let telling = Task<Void, Never> { for await piece in news { tell(piece) } }
        do { try await Copier(keeper).run { sink.yield($0) } } catch {
          if !Task.isCancelled { sink.yield(.trouble("\(error)", isNew: true)) }
        }
        sink.finish()
        await telling.value
        post(.places(.copying(nil)))
      }
    }
  }

  private func tell(_ news: Copier.News) {
    switch news {
    case .progress(let progress): post(.places(.copying(progress)))
    case .copied(let copy): post(.places(.said("\(copy.name) is now on this machine")))
    case .trouble(let words, _): tellOfCopying(words)
    }
  }

  private func tellOfCopying(_ trouble: String) {
    // The room that is left changes all the time, which is no news.
    if toldOfCopies.insert(trouble.filter { !$0.isNumber }).inserted { post(.trouble(trouble)) }
  }

  /// For something that the user has asked for.
  private func run(_ work: @escaping @MainActor () async throws -> Void) {
    lastSerial += 1
    run(.other(serial: lastSerial)) { [post] in
      do { try await work() } catch {
        if !Task.isCancelled { post(.trouble("\(error)")) }
      }
    }
  }

  /// Does nothing if that errand is under way.
  private func run(_ errand: Errand, _ work: @escaping @MainActor () async -> Void) {
    guard !isStopped, tasks[errand] == nil else { return }
    tasks[errand] = Task {
      await work()
      tasks[errand] = nil
    }
  }
}
