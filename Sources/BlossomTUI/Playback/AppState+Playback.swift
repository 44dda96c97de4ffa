import Catalog

extension AppState {
  /// Whether Play would stop what is playing, and not start something else.
  func playWouldStop(_ pick: Pick?) -> Bool {
    let owner: ItemID
    switch playback {
    case .idle: return false
    case .finding(let title, _): owner = title.id
    case .playing(let request, _): owner = request.owner
    }
    return pick.map { $0.item.id == owner || !$0.item.isPlayable } ?? true
  }

  mutating func togglePlaying(_ pick: Pick?) {
    if playWouldStop(pick) { return stopPlaying() }
    guard let pick, pick.item.isPlayable else {
      return context.say(pick?.item.kind == .song ? Words.noPreview : Words.nothingToPlay)
    }
    guard pick.item.kind.isTitle else { return start(pick.item, owner: pick.item.id) }
    stopPlaying()
    playback = .finding(trailerOf: pick.item, pick.detail)
  }

  mutating func playOn(from pick: Pick) {
    guard pick.playlist != nil else { return togglePlaying(pick) }
    start(pick.item, owner: pick.item.id, playlist: pick.playlist)
  }

  mutating func play(_ trailer: Trailer, of title: Item) {
    guard case .finding(title, _) = playback else { return }
    switch trailer {
    case .video(let video): start(video, owner: title.id)
    case .results(let url, let failure):
      playback = .idle
      let reason: String = (failure.map { "\($0) " } ?? "") + Words.noTrailer
      context.overlay = LinkOverlay(url: url, name: title.name, reason: reason)
    }
  }

  mutating func follow(_ event: PlaybackEvent) {
    guard case .playing(let current, _) = playback else { return }
    switch event {
    case .progress(current, let progress): playback = .playing(current, progress)
    case .ended(current): playback = .idle
    case .declined(current, let reason):
      playback = .idle
      context.overlay = LinkOverlay(url: current.item.link, name: current.item.name, reason: reason)
    default: break
    }
  }

  private mutating func start(_ item: Item, owner: ItemID, playlist: Pager? = nil) {
    playCount += 1
    let request: PlayRequest = PlayRequest(serial: playCount, item: item, owner: owner, playlist: playlist)
    playback = .playing(request, Playback.Progress())
    context.effects.append(.play(request))
  }

  private mutating func stopPlaying() {
    if case .playing = playback { context.effects.append(.stopPlaying) }
    playback = .idle
  }
}
