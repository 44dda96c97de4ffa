import Catalog
import Settings

/// What is playing. Only one thing ever is.
struct Playback: Subscriber {
  enum Phase {
    case idle
    case finding(TrailerJob)
    case playing(PlayRequest, Progress)
  }

  struct Progress: Equatable {
    var elapsed: Int?
    var length: Int?
  }

  private(set) var phase: Phase = .idle
  private var lastSerial: Int = 0

  var isIdle: Bool { owner == nil }

  /// Whether Play would stop what is playing, and not start something else.
  func wouldStop(at pick: Pick?) -> Bool {
    guard let owner else { return false }
    guard let item = pick?.item else { return true }
    return item.id == owner || !item.isPlayable
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    guard case .finding(let job) = phase else { return [] }
    let trailer = Subscription<Self>(job) { playback, answer, context in
      if let failure = answer.libraryFailure { context.report(failure) }
      playback.play(answer.trailer, of: job.title, &context)
    }
    return [trailer]
  }

  mutating func toggle(_ pick: Pick?, _ context: inout Context) {
    guard let pick, !wouldStop(at: pick) else { return stop(&context) }
    guard pick.item.kind.isTitle else { return start(pick.item, owner: pick.item.id, &context) }
    stop(&context)
    phase = .finding(TrailerJob(title: pick.item, detail: pick.detail))
  }

  mutating func playOn(from pick: Pick?, _ context: inout Context) {
    guard let pick, let playlist = pick.playlist else { return toggle(pick, &context) }
    start(pick.item, owner: pick.item.id, playlist: playlist, &context)
  }

  mutating func follow(_ event: PlaybackEvent, _ context: inout Context) {
    guard case .playing(let current, _) = phase else { return }
    switch event {
    case .progress(current, let progress): phase = .playing(current, progress)
    case .ended(current): phase = .idle
    case .declined(current, let reason):
      phase = .idle
      context.interrupt(with: LinkOverlay(url: current.item.link, name: current.item.name, reason: reason))
    default: break
    }
  }

  /// What the user had selected when this began.
  private var owner: ItemID? {
    switch phase {
    case .idle: nil
    case .finding(let job): job.title.id
    case .playing(let request, _): request.owner
    }
  }

  private mutating func play(_ trailer: Trailer, of title: Item, _ context: inout Context) {
    switch trailer {
    case .video(let video): start(video, owner: title.id, &context)
    case .results(let url, let failure):
      phase = .idle
      let reason = (failure.map { "\($0) " } ?? "") + Words.noTrailer
      context.interrupt(with: LinkOverlay(url: url, name: title.name, reason: reason))
    }
  }

  private mutating func start(_ item: Item, owner: ItemID, playlist: Pager? = nil, _ context: inout Context) {
    lastSerial += 1
    let request = PlayRequest(serial: lastSerial, item: item, owner: owner, playlist: playlist)
    phase = .playing(request, Progress())
    context.effects.append(.play(request))
  }

  private mutating func stop(_ context: inout Context) {
    if case .playing = phase { context.effects.append(.stopPlaying) }
    phase = .idle
  }
}

enum PlaybackEvent: Sendable {
  case progress(PlayRequest, Playback.Progress)
  case ended(PlayRequest)
  /// It cannot be played here, for this reason, so its link is shown.
  case declined(PlayRequest, reason: String)
}
