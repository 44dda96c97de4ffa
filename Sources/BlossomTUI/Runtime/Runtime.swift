import Catalog
import Dispatch
import Platform
import Terminal

/// The loop: events in, state changed, one frame drawn, and the jobs and pictures that it wants kept running.
@MainActor final class Runtime {
  private enum Message: Sendable {
    case event(Event)
    /// A job's last word. The ticket tells it from an earlier, cancelled run of the same job.
    case finished(Job, ticket: Int, Event?)
    case picture(PictureStock.Arrival)
  }

  private let worker: Worker
  private let terminal: TerminalSession
  private let desktop: Desktop
  private let lastSearchPath: String
  private let stateFiles: DispatchQueue = DispatchQueue(label: "blossom.state")
  private var state: AppState
  private var running: [Job: (ticket: Int, task: Task<Void, Never>)] = [:]
  private var tickets: Int = 0
  private var onQuit: CheckedContinuation<Void, Never>?

  private lazy var inbox: Inbox<Message> = Inbox { [unowned self] in receive($0) }
  private lazy var pictures: PictureStock = PictureStock(loader: worker.catalog.images) { [inbox] in
    inbox.post(.picture($0))
  }
  private lazy var keeper: Keeper = Keeper(worker: worker) { [inbox] in inbox.post(.event($0)) }
  private lazy var player: Player = Player(
    setting: state.context.config.player, desktop: desktop, catalog: worker.catalog,
    lendTerminal: { [terminal] in $0 ? terminal.release() : terminal.reclaim() },
    report: { [inbox] in inbox.post(.event(.playback($0))) })

  private init(state: AppState, terminal: TerminalSession, app: App) {
    (self.state, self.terminal) = (state, terminal)
    worker = Worker(catalog: app.catalog, downloads: app.library)
    (desktop, lastSearchPath) = (Desktop(environment: app.environment), app.lastSearchPath)
  }

  /// Runs the full-screen app until it is quit or its terminal goes.
  static func run(in app: App, makeState: (Context) -> AppState) async throws(TerminalError) {
    // The terminal's callback keeps the runtime alive for as long as the process lives.
    var runtime: Runtime?
    let terminal: TerminalSession = try app.config.openTerminal(environment: app.environment) { runtime?.receive($0) }
    var context: Context = Context(
      config: app.config, catalog: app.catalog, size: terminal.size, capabilities: terminal.capabilities,
      now: Date(), seed: UInt64.random(in: 0 ... .max))
    if !app.warnings.isEmpty {
      context.show(Notice(text: app.warnings.joined(separator: "\n"), isProblem: true))
    }
    runtime = Runtime(state: makeState(context), terminal: terminal, app: app)
    await runtime?.run()
  }

  private func run() async {
    await withCheckedContinuation { continuation in
      onQuit = continuation
      // The cache is read while the first frame is drawn.
      keepRunning(state.jobs)
      refresh()
      keeper.watch()
    }
    for job in running.values { job.task.cancel() }
    await player.shutDown()
    terminal.close()
    await keeper.finish()
    stateFiles.sync {}
  }

  private func receive(_ events: [TerminalEvent]) {
    for event in events {
      switch event {
      case .input(let input): update(.input(input))
      case .resized(let size): update(.resized(size))
      case .capabilities(let capabilities): update(.capabilities(capabilities))
      case .closed: onQuit.take()?.resume()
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
      case .finished(let job, let ticket, let event):
        guard running[job]?.ticket == ticket else { continue }
        running[job] = nil
        if let event { update(event) }
      }
    }
    refresh()
  }

  private func update(_ event: Event) {
    guard onQuit != nil else { return }
    switch event {
    case .reply(.savedCount) where state.countedVersion == nil: keeper.startChores()
    case .reply(.page(let request, .success(let page))) where request.cursor == nil && page.origin.isLive:
      // The network is there, so what failed for want of it may work now.
      pictures.forgetFailures()
      keeper.startChores()
    default: break
    }
    for effect in state.update(event, at: Date()) { perform(effect) }
  }

  private func perform(_ effect: Effect) {
    switch effect {
    case .change(let change): keeper.apply(change)
    case .play(let request): player.play(request)
    case .stopPlaying: player.stop()
    case .browse(let url, let name):
      Task { if await !desktop.browse(url) { inbox.post(.event(.noBrowser(url: url, name: name))) } }
    case .copy(let text): terminal.copy(text)
    case .remember(let search): stateFiles.async { [lastSearchPath] in search.write(to: lastSearchPath) }
    case .retryPictures: pictures.forgetFailures()
    case .redraw: terminal.redraw()
    case .suspend: terminal.suspend()
    case .quit: onQuit.take()?.resume()
    }
  }

  /// The frame goes out first, so that a key's answer waits for nothing else.
  private func refresh() {
    guard onQuit != nil else { return }
    pictures.adopt(terminal.capabilities.pictures, screen: state.context.size)
    let canvas: Canvas = state.view(pictures: pictures.picture)
    terminal.draw(canvas.frame)
    keepRunning(state.jobs)
    pictures.want(inView: canvas.picturesMissing, nearby: canvas.picturesNearby)
    keeper.lookUpMarks(of: canvas.items, version: state.context.version)
  }

  private func keepRunning(_ jobs: Set<Job>) {
    for job in running.keys where !jobs.contains(job) { running.removeValue(forKey: job)?.task.cancel() }
    for job in jobs where running[job] == nil {
      tickets += 1
      let task: Task<Void, Never> = Task.detached { [worker, inbox, ticket = tickets] in
        let event: Event? = await worker.perform(job) { reply in
          inbox.post(.event(.reply(reply)))
          // Waits until that is drawn: the first request loads libcurl, which would hold the frame up.
          await MainActor.run {}
        }
        inbox.post(.finished(job, ticket: ticket, event))
      }
      running[job] = (tickets, task)
    }
  }
}

extension Origin {
  fileprivate var isLive: Bool { fetched != nil && failure == nil }
}
