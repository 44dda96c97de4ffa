import Catalog
import Library
import Media
import Settings

/// What is playing. Only one thing ever is.
struct Playback: Subscriber {
  enum Phase {
    case idle
    /// The shelf is asked whether the user has it.
    case locating(CopiesJob, Detail?)
    case finding(TrailerJob)
    case playing(PlayRequest, Progress)
  }

  struct Progress: Equatable {
    var elapsed: Int?
    var length: Int?
    /// Of the user's own file that is playing, which the player may have moved on to by itself.
    var name: String?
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
    if case .locating(let job, let detail) = phase {
      return [Subscription(job) { playback, answer, context in playback.play(answer, of: job, detail, &context) }]
    }
    guard case .finding(let job) = phase else { return [] }
    let trailer = Subscription<Self>(job) { playback, answer, context in
      if let failure = answer.libraryFailure { context.report(failure) }
      playback.play(answer.trailer, of: job.title, &context)
    }
    return [trailer]
  }

  /// Plays the user's own file of a title, or else its trailer.
  mutating func toggle(_ pick: Pick?, playsOn: Bool = false, _ context: inout Context) {
    guard let pick, !wouldStop(at: pick) else { return stop(&context) }
    guard pick.item.kind.isTitle else { return start(pick.item, owner: pick.item.id, &context) }
    stop(&context)
    phase = .locating(CopiesJob(item: pick.item, part: pick.subject?.part ?? .whole, playsOn: playsOn), pick.detail)
  }

  mutating func toggleTrailer(of pick: Pick, _ context: inout Context) {
    var isItsTrailer = owner == pick.item.id
    if case .playing(let request, _) = phase, !request.copies.isEmpty { isItsTrailer = false }
    stop(&context)
    if !isItsTrailer { phase = .finding(TrailerJob(title: pick.item, detail: pick.detail)) }
  }

  mutating func playOn(from pick: Pick?, _ context: inout Context) {
    guard let pick, let playlist = pick.playlist else { return toggle(pick, playsOn: true, &context) }
    start(pick.item, owner: pick.item.id, playlist: playlist, &context)
  }

  mutating func follow(_ event: PlaybackEvent, _ context: inout Context) {
    // A play may be logged after its player has been stopped.
    if case .news(_, let news) = event { context.follow(news) }
    guard case .playing(let current, _) = phase else { return }
    switch event {
    case .news(current, .progress(let file, let position, let length)):
      phase = .playing(current, Progress(elapsed: position, length: length, name: file.name))
    case .failed(current, let reason):
      phase = .idle
      context.add(problem: reason)
    case .elsewhere(current, let reason, let place):
      phase = .idle
      context.interrupt(with: LinkOverlay(place: place, name: current.item.name, reason: reason))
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
    case .locating(let job, _): job.item.id
    case .finding(let job): job.title.id
    case .playing(let request, _): request.owner
    }
  }

  private mutating func play(_ answer: CopiesJob.Answer, of job: CopiesJob, _ detail: Detail?, _ context: inout Context)
  {
    phase = .idle
    switch answer {
    case .success(.copies(let copies)): return start(job.item, owner: job.item.id, copies: copies, &context)
    case .success(.none) where job.item.isFiles: return context.warn(Words.filesAreGone)
    case .success(.none(let remark)):
      if let remark { context.show(Notice(text: remark + ", so this is the trailer", isLong: true)) }
    case .failure(let error): context.report(error)
    }
    phase = .finding(TrailerJob(title: job.item, detail: detail))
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

  private mutating func start(
    _ item: Item, owner: ItemID, playlist: Pager? = nil, copies: [OwnedCopy] = [], _ context: inout Context
  ) {
    lastSerial += 1
    let request = PlayRequest(serial: lastSerial, item: item, owner: owner, playlist: playlist, copies: copies)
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
  /// These three are about the user's own files.
  case news(PlayRequest, PlayNews)
  case failed(PlayRequest, reason: String)
  /// It is not to be played here, so its place is shown.
  case elsewhere(PlayRequest, reason: String, place: String)
}
