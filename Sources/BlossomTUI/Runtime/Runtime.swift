import Catalog
import Dispatch
import Platform
import Settings
import Terminal

/// The loop: events in, state changed, one frame drawn, and the jobs and pictures that it wants kept running.
@MainActor final class Runtime {
  private enum Message: Sendable {
    case event(Event)
    case job(JobRunner.Report)
    case picture(PictureCache.Arrival)
  }

  /// The first frame waits for the disk cache, so that it has titles.
  private enum Opening { case waiting, due, drawn }

  private var opening: Opening = .due
  private(set) var state: AppState
  private let backend: Backend
  private let host: any Host
  private let app: App
  private let drafts: DraftFolder
  private let stateFiles: DispatchQueue = .init(label: "blossom.state")
  private var rememberedView: LastView
  /// Nil before the loop starts, and once it is to end.
  private var onQuit: CheckedContinuation<Void, Never>?
  /// Runs while the user's editor has the terminal.
  private var editing: Task<Void, Never>?
  /// The terminal went, so nobody may see what is printed on the way out.
  private var wasCutOff: Bool = false

  private lazy var inbox: Inbox<Message> = .init { [weak self] in self?.receive($0) }
  private lazy var jobs: JobRunner = .init(backend: backend) { [inbox] in inbox.post(.job($0)) }
  private lazy var pictures: PictureCache = .init(loader: backend.catalog.images) { [inbox] in inbox.post(.picture($0))
  }
  private(set) lazy var library: LibraryController = .init(
    backend: backend, services: { [weak self] in self?.state.context.config.services ?? [] },
    post: { [inbox] in inbox.post(.event($0)) })
  private lazy var commands: CommandRunner = .init(backend: backend, host: host, environment: app.environment) {
    [inbox] in inbox.post(.event(.command($0)))
  }
  /// It has a queue of its own, so that a large scan keeps no screen waiting.
  private lazy var scans: ScanSchedule = .init(keeper: app.keeper(of: app.library.twin()), time: backend.time) {
    [inbox] in inbox.post(.event(.files($0)))
  }
  private lazy var places: PlacesSchedule = .init(
    keeper: app.keeper(of: app.library.twin()), time: backend.time, post: { [inbox] in inbox.post(.event(.files($0))) },
    match: { [unowned self] in scans.scanSoon() })
  private lazy var setup: SetupRunner = .init(backend: backend) { [inbox] in inbox.post(.event(.setup($0))) }
  private lazy var syncing: SyncSchedule = .init(
    time: backend.time, library: backend.library, sync: { [host] in await host.sync(with: $0) },
    report: { [inbox] in inbox.post(.event(.synced($0))) })

  /// `time` is for the app's own timers. The catalogue has its own, for the services' rates.
  init(_ app: App, start: Start, host: any Host, time: TimeSource, seed: UInt64) {
    self.host = host
    backend = Backend(
      catalog: app.catalog, library: app.library, time: time, environment: app.environment,
      workingFolder: app.workingFolder)
    self.app = app
    drafts = DraftFolder(environment: app.environment)
    var context = Context(
      config: app.config, catalog: app.catalog, size: host.size, capabilities: host.capabilities, now: time.now(),
      seed: seed)
    context.syncTarget = app.config.syncTarget(environment: app.environment)
    let warnings = app.warnings + [drafts.reminder].compactMap(\.self)
    if !warnings.isEmpty { context.warn(warnings.joined(separator: "\n")) }
    state = AppState(
      context, start: start, lastSearch: .read(from: app.lastSearchPath), lastView: .read(from: app.lastViewPath))
    rememberedView = state.lastView
  }

  /// How many things are under way, timers included. When all of them are waiting for something, the app is idle.
  var taskCount: Int {
    inbox.count + jobs.taskCount + pictures.taskCount + library.taskCount + commands.taskCount
      + (editing == nil ? 0 : 1) + syncing.taskCount + setup.taskCount + scans.taskCount + places.taskCount
  }

  /// Runs until the app is quit or its terminal goes, and then until the user's changes are saved or given up.
  func run() async throws(UnsavedChanges) {
    // These keep the runtime alive for as long as the process lives.
    host.onTerminalEvents = { self.receive($0) }
    host.onPlaybackEvent = { self.inbox.post(.event(.playback($0))) }
    await withCheckedContinuation { continuation in
      onQuit = continuation
      let wanted: [any Job] = state.jobs
      jobs.keepRunning(wanted)
      opening = if wanted.contains(where: { ($0 as? PageJob)?.readsCacheFirst ?? false }) { .waiting } else { .due }
      refresh()
    }
    jobs.keepRunning([])
    scans.stop()
    places.stop()
    rememberView()
    state.context.closeOverlay()
    let farewells = state.context.drafts.farewells
    keepIfUnseen(farewells)
    commands.isQuitting = true
    await host.close()
    for farewell in farewells { host.warn(farewell) }
    if setup.isImporting { host.warn("Finishing the import…") }
    for farewell in await setup.finish() { host.warn(farewell) }
    defer { stateFiles.sync {} }
    do { try await library.finish(host: host) } catch {
      if error.holdsNote { keepIfUnseen([error.description]) }
      await finishBackgroundWork()
      throw error
    }
    await finishBackgroundWork()
  }

  /// What the first frame does not need.
  private func startBackgroundWork() {
    library.watch { [syncing] in await syncing.noteLibraryChange() }
    scans.start { [places] in places.start() }
    if app.keeper.hasPlaces { places.start() }
    if let target = app.syncTarget { syncing.start(with: target) }
  }

  private func finishBackgroundWork() async {
    if let target = syncing.target, await syncing.stop() { host.syncAfterQuitting(with: target) }
    await commands.finish()
  }

  private func keepIfUnseen(_ notes: [String]) {
    guard wasCutOff else { return }
    // They are printed too, which is all that is left to do if this fails.
    for note in notes { _ = try? drafts.keep(note) }
  }

  private func receive(_ events: [TerminalEvent]) {
    for event in events {
      switch event {
      // Keys that came with the one that opens the editor could close the dialog that waits for its note.
      case .input(let input):
        stopWaiting()
        if editing == nil { update(.input(input)) }
      case .resized(let size): update(.resized(size))
      case .capabilities(let capabilities): update(.capabilities(capabilities))
      case .closed:
        wasCutOff = true
        onQuit.take()?.resume()
      case .probeFinished: break
      }
    }
    refresh()
  }

  private func receive(_ messages: [Message]) {
    for message in messages {
      switch message {
      case .event(let event): update(event)
      case .picture(let arrival): pictures.take(arrival)
      case .job(let report):
        guard let result = jobs.accept(report) else { continue }
        if result.job is PageJob { stopWaiting() }
        update(.answered(result))
      }
    }
    refresh()
  }

  private func stopWaiting() {
    if opening == .waiting { opening = .due }
  }

  private func update(_ event: Event) {
    guard onQuit != nil else { return }
    // A file that has come may be news.
    if case .files(.changed) = event { library.schedule?.noteLibraryChange() }
    for effect in state.update(event, at: backend.time.now()) { perform(effect) }
  }

  private func rememberView() {
    let view = state.lastView
    guard view != rememberedView, !state.navigation.hasDashboard else { return }
    rememberedView = view
    stateFiles.async { [app] in view.write(to: app.lastViewPath) }
  }

  private func move(to region: String?) {
    guard let region, region != backend.catalog.setup.audience.region else { return }
    backend.catalog.move(to: region)
    Task {
      // If this fails, the old region's services show until each title's next refresh.
      try? await backend.library.forgetWhereToWatch()
      library.schedule?.runNow()
    }
  }

  private func perform(_ effect: Effect) {
    switch effect {
    case .change(let change): library.apply(change)
    case .libraryGrew: library.schedule?.runForNewTitles()
    case .serviceAnswered:
      pictures.forgetFailures()
      library.schedule?.runNow()
    case .play(let request):
      // A trailer that was still being looked for must not take the terminal from the editor or a command.
      if editing == nil && !host.isTerminalLent {
        host.play(request)
      } else {
        inbox.post(.event(.playback(.ended(request))))
      }
    case .stopPlaying: host.stopPlaying()
    case .browse(let url, let name):
      Task {
        if await !host.browse(url) { inbox.post(.event(.noBrowser(url: url, name: name))) }
      }
    case .copy(let text): host.copy(text)
    case .editNote(let note): edit(note)
    case .runCommand(let request): commands.start(request)
    case .stopCommand(let serial): commands.stop(serial)
    case .remember(let search): stateFiles.async { [app] in search.write(to: app.lastSearchPath) }
    case .changeSettings(let change):
      // It is a small file, and the next change must find this one in it.
      guard let path = state.context.config.path else { return }
      let result = change.make(in: path)
      if case .success(let config) = result { move(to: config.region) }
      inbox.post(.event(.settingsChanged(change, result)))
    case .chooseServices(let choice):
      // If the file can't be read, the change itself fails and says why.
      let file = state.context.config.path.flatMap { try? SettingsFile(path: $0, mustExist: false) }
      perform(.changeSettings(choice.change(to: file.map(Config.init) ?? state.context.config)))
    case .setUp(let task): perform(task)
    case .sync: syncing.runNow()
    case .scan:
      scans.scanNow()
      places.lookNow()
    case .addFolder(let path): if Config.isOnHost(path) { places.add(folder: path) } else { scans.add(folder: path) }
    case .signIn(let way): places.signIn(way)
    case .stopSigningIn: places.stopSigningIn()
    case .keepCopies(let picks): places.keepCopies(of: picks)
    case .deleteCopies(let copies): places.delete(copies)
    case .filesChanged(let change): scans.follow(change)
    case .playLogged(let items): library.noteChange(adding: items)
    case .retryPictures: pictures.forgetFailures()
    case .redraw: host.redraw()
    case .suspend: host.suspend()
    case .quit: onQuit.take()?.resume()
    }
  }

  private func perform(_ task: SetupTask) {
    switch task {
    case .importFile(let request): setup.start(request)
    case .export(let format, let path): setup.export(as: format, to: path)
    case .addKey(let key): setup.add(key: key)
    case .startSyncing(let target): setup.run { [self] in await startSyncing(with: target) }
    case .stopSyncing: setup.run { [self] in await keep(nil, as: .set("sync", to: "\"\""), news: nil) }
    }
  }

  private func startSyncing(with typed: SyncTarget) async -> SetupEvent {
    let target: SyncTarget = typed.expanding(home: Environment.home(in: app.environment))
    guard app.maySync(with: target) else {
      return .failed("A sync with a host needs the network. Leave out --offline.", nil)
    }
    switch await host.sync(with: target) {
    case .done(let news): return await keep(target, as: typed.setting, news: news)
    case .failed(let cause): return .failed("Not synced. \(cause)", .startSyncing(typed))
    }
  }

  /// Syncs with this target from now on, or with nil no longer.
  private func keep(_ target: SyncTarget?, as setting: SettingEdit, news: String?) async -> SetupEvent {
    guard target != state.context.syncTarget else { return .syncsWith(target, news: news) }
    if let path = state.context.config.path {
      do { _ = try SettingsFile.edit(path, with: [setting]) } catch { return .failed(error.description, nil) }
    }
    _ = await syncing.stop()
    if let target, onQuit != nil { syncing.start(with: target) }
    return .syncsWith(target, news: news)
  }

  private func edit(_ note: String) {
    guard editing == nil else { return }
    editing = Task {
      inbox.post(.event(.noteEdited(await host.edit(note))))
      editing = nil
    }
  }

  /// The frame goes out first, so that a key's answer waits for nothing else.
  private func refresh() {
    guard onQuit != nil else { return }
    guard opening != .waiting else { return jobs.keepRunning(state.jobs) }
    pictures.adopt(host.capabilities.pictures, screen: state.context.size)
    let canvas = state.view(pictures: pictures.picture)
    host.draw(canvas.frame)
    state.lookUp(marksOf: canvas.itemsWithUnknownMarks, filesOf: canvas.itemsWithUnknownFiles)
    if let shown = canvas.itemsInView { library.fillInFirst(shown) }
    jobs.keepRunning(state.jobs)
    pictures.want(inView: canvas.picturesMissing, nearby: canvas.picturesNearby)
    rememberView()
    guard opening == .due else { return }
    opening = .drawn
    startBackgroundWork()
  }
}
