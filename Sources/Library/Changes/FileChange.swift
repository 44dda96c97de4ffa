import Catalog
import Platform

/// Something that the user says of their files. It is written to the shelf, and so has no place in the history.
package enum FileChange: Equatable, Sendable {
  /// Says which title some videos are.
  case match(VideoLot, to: Item)
  /// Says which episode the first of some videos is. The others follow it by their numbers.
  case place(VideoLot, startingAt: EpisodeReference)
  /// Takes cards off Unmatched. A guess becomes the user's choice.
  case keep([Item])
  /// Forgets where titles were left.
  case forgetPositions([Item])
  /// Says whether a play that was asked about is to be logged.
  case answer(Play, didWatch: Bool)

  var description: String {
    switch self {
    case .match(let lot, let item): "matching \(lot.subject) to \(item.nameAndYear)"
    case .place(let lot, let episode): "placing \(lot.subject) at \(episode)"
    case .keep(let cards): "taking \(cards.subject) off Unmatched"
    case .forgetPositions(let items): "forgetting where \(items.subject) was left"
    case .answer(let play, _): "answering for \(play.name)"
    }
  }
}

/// Makes one `FileChange`.
struct FileChangeMaker {
  let shelf: Shelf
  let store: Store

  func make(_ change: FileChange) throws -> Receipt {
    let summary: String =
      switch change {
      case .match(let lot, let item): try match(lot, to: item)
      case .place(let lot, let episode): try place(lot, startingAt: episode)
      case .keep(let cards): try keep(cards)
      case .forgetPositions(let items): try forgetPositions(of: items)
      case .answer(let play, let didWatch): try answer(play, didWatch: didWatch)
      }
    return Receipt(summary: summary, didChange: true)
  }

  private func match(_ lot: VideoLot, to item: Item) throws -> String {
    guard item.kind.isTitle, item.standing > .placeholder else {
      throw Refusal("\(item.name.singleLine) is not a film or a show that a service knows.")
    }
    guard item.kind == .tv || !lot.hasSeveralEpisodes else {
      throw Refusal("\(lot.subject) are several episodes, and \(item.nameAndYear) is a film. Choose a show.")
    }
    let videos: [Video] = try current(lot)
    try store.noteWhatServersLogged(of: videos, on: shelf)
    try choose(title: shelf.addTitle(item), for: videos)
    var summary = "Matched \(lot.subject) to \(item.nameAndYear)"
    guard let earlier = lot.title, !earlier.titleIDs.overlaps(item.titleIDs) else { return summary }
    summary += " (was \(earlier.nameAndYear))"
    guard case .server(let name) = VideoPlace(ofPath: lot.path) else { return summary }
    return summary + ". Your other machines go by \(name), so correct it on \(name) too"
  }

  /// A choice for all of a group also holds for the videos that join it later.
  private func choose(title: Int, for videos: [Video]) throws {
    let groups: [Int: [Video]] = Dictionary(grouping: videos, by: \.group)
    for (group, chosen) in groups {
      let keys = Set<Int>(chosen.map(\.key))
      let following: [Video] = try shelf.videos(where: "grp = ? AND NOT is_gone", group).filter { !$0.hasOwnTitle }
      let isWhole = following.allSatisfy { keys.contains($0.key) }
      if isWhole { try shelf.database.run("UPDATE groups SET chosen_title = ? WHERE key = ?", title, group) }
      for key in keys {
        try shelf.database.run(
          """
          UPDATE videos SET chosen_title = ?1, is_kept = 0, chosen_episodes = iif(title IS ?2, chosen_episodes, NULL)
          WHERE key = ?3
          """, isWhole ? nil : title, title, key)
      }
    }
    try store.settle(groups: groups.keys, on: shelf)
    try store.passOnToCopies(correctionOf: videos, on: shelf)
  }

  private func place(_ lot: VideoLot, startingAt start: EpisodeReference) throws -> String {
    let videos: [Video] = try current(lot)
    guard let show = try store.shelvedTitle(of: videos[0], on: shelf), show.item.kind == .tv else {
      throw Refusal("\(lot.subject) is not of a show. Match it to one first.")
    }
    let name: String = show.item.name.singleLine
    guard let guide = show.guide else { throw Refusal("The episodes of \(name) are not known yet. Try again online.") }
    guard let first = EpisodeIndex(guide.episodes).place(of: start) else {
      throw Refusal("\(guide.sourceName) lists no \(start) of \(name).")
    }
    try store.noteWhatServersLogged(of: videos, on: shelf)
    let isSpecial: Bool = guide.episodes[first].isSpecial
    let following: [Episode] = guide.episodes[first...].filter { $0.isSpecial == isSpecial }
    var placed: [EpisodeReference] = []
    for (video, steps) in Self.steps(of: videos) {
      let episodes: [Episode] = steps.compactMap { following[safe: $0] }
      guard !episodes.isEmpty else {
        throw Refusal("From \(start) on, \(name) has too few episodes for \(lot.subject). Start earlier.")
      }
      placed += episodes.map(\.reference)
      let usual: String = episodes.map(\.inUsualOrder.reference.description).joined(separator: ",")
      try shelf.database.run("UPDATE videos SET chosen_episodes = ?, is_kept = 0 WHERE key = ?", usual, video.key)
    }
    // Naming an episode of a guessed show says that it is that show.
    if videos.contains(where: { $0.doubt?.isGuess == true }) { try choose(title: show.key, for: videos) }
    try store.settle(groups: Set(videos.map(\.group)), on: shelf)
    try store.passOnToCopies(correctionOf: videos, on: shelf)
    return "Placed \(lot.subject) at \(name) \(placed.uniqued(by: \.self).span ?? "")"
  }

  /// How many episodes after the first each video's own come: by their numbers, or else in the order of their names.
  private static func steps(of videos: [Video]) -> [(video: Video, steps: [Int])] {
    let numbers: [[Int]] = videos.map { $0.numbers.episodes.isEmpty ? $0.numbers.absolute : $0.numbers.episodes }
    guard !numbers.contains([]), Set(videos.map(\.numbers.season)).count == 1, let least = numbers.joined().min() else {
      let inOrder: [Video] = videos.sorted { $0.path < $1.path }
      let distinct: [VideoNumbers] = inOrder.map(\.numbers).uniqued(by: \.self)
      return inOrder.map { ($0, [distinct.firstIndex(of: $0.numbers) ?? 0]) }
    }
    return zip(videos, numbers).map { video, own in (video, own.map { $0 - least }) }
      .sorted { $0.steps[0] < $1.steps[0] }
  }

  private func keep(_ cards: [Item]) throws -> String {
    for card in cards {
      guard let video = try card.id.videoKey.flatMap(shelf.video(at:)) else { continue }
      let videos: [Video] = try shelf.lot(of: video).videos
      if video.doubt?.isGuess == true, let title = video.title {
        try choose(title: title, for: videos)
        continue
      }
      for video in videos {
        try shelf.database.run("UPDATE videos SET is_kept = 1 WHERE key = ?", video.key)
        try shelf.database.run("DELETE FROM plays WHERE video = ?", video.key)
      }
    }
    return "Took \(cards.subject) off Unmatched"
  }

  private func forgetPositions(of items: [Item]) throws -> String {
    var times: [String] = []
    for item in items {
      guard let title = try store.shelved(item, on: shelf) else { continue }
      if let point = try title.owned()?.halfWatched?.resume { times.append("\(point.position / 60) min in") }
      for video in title.videos { try shelf.keep(nil, forVideo: video.key) }
    }
    return "Forgot where \(items.subject) was left" + (times.only.map { " (\($0))" } ?? "")
  }

  private func answer(_ play: Play, didWatch: Bool) throws -> String {
    guard didWatch else {
      try shelf.database.run("DELETE FROM plays WHERE id = ?", play.id)
      return "\(play.name) is not logged"
    }
    try shelf.database.run("UPDATE plays SET is_seen = 1 WHERE id = ?", play.id)
    if play.question == .guess, let title = play.video.title {
      try choose(title: title, for: shelf.lot(of: play.video).videos)
    }
    for video in try store.shelvedTitle(of: play.video, on: shelf)?.videos(like: play.video) ?? [] {
      try shelf.keep(nil, forVideo: video.key)
    }
    return "Logging \(play.name)"
  }

  /// A scan may have come between.
  private func current(_ lot: VideoLot) throws -> [Video] {
    let videos: [Video] = try lot.videos.compactMap { try shelf.video(at: $0.key) }
    guard !videos.isEmpty else { throw Refusal("\(lot.subject) can no longer be found.") }
    return videos
  }
}

extension VideoLot {
  /// Such as `heat.mkv` or `12 files in Dark`.
  package var subject: String {
    let name: String = path.fileName.singleLine
    return if videos.count == 1 { name } else { "\(videos.count) files in \(name)" }
  }
}
