import Catalog
import Platform

extension ChangeRecorder {
  /// Logs what the player saw, and saves its title if need be. A play that was logged before adds nothing, even if it
  /// has been undone since.
  func log(_ play: Play) throws -> Receipt {
    guard let item = play.item else { throw Refusal("\(play.name) is no known title.") }
    let origin = Origin(witness: store.playerWitness, ownID: RecordID(play.id).base36)
    let known: [ViewingKey] = try store.records(ofPlay: origin, of: item)
    guard known.isEmpty else {
      var receipt = Receipt(summary: "\(play.name) is logged already", didChange: false)
      receipt.viewings = known
      return receipt
    }
    let title: RecordID = try title(for: item)
    var viewings: [Viewing] = []
    var show: EpisodeSelection?
    for episode in play.episodes {
      let selection: EpisodeSelection = try select(episode, of: item, listedIn: play.guide)
      viewings.append(selection.newViewing(of: episode, on: play.day, today: store.today))
      show = selection
    }
    let entry: Entry = try entry(holding: title)
    if show == nil { viewings = [entry.newViewing(of: title, on: play.day, today: store.today, by: origin.witness)] }
    // A machine that plays is where the user is, even if it keeps GMT as a server does.
    let instant = Instant(seconds: Instant(play.began).seconds, offsets: [CalendarTime(localAt: play.began).offset])
    for index in viewings.indices {
      viewings[index].origin = origin.ofEpisode(index)
      viewings[index].instant = instant
    }
    try apply(viewings.map(\.addition))
    let summary = "Logged \(play.name)\(when(play.day))"
    var receipt: Receipt
    if let show {
      // An evening that ran past midnight takes a paused show up again too.
      receipt = try finishMarking(show, on: store.today, summary: summary)
    } else {
      try apply(entry.leavingWatchlist)
      receipt = try finish(summary)
    }
    receipt.viewings = viewings.map(\.key)
    return receipt
  }

  /// For a video's episode. `guide` is what that was found among.
  func select(_ episode: EpisodeReference, of show: Item, listedIn guide: EpisodeGuide?) throws -> EpisodeSelection {
    let given: Subject.Episodes = guide.map(Subject.Episodes.given) ?? .unavailable("")
    return try select(Subject(show, .episode(episode), episodes: given, isListed: true), saving: true)
  }
}

extension Store {
  /// Deleted records count too, even of a title that has gone with them.
  fileprivate func records(ofPlay origin: Origin, of item: Item) throws -> [ViewingKey] {
    let titles: [RecordID] = try item.titleIDs.flatMap(titles(with:)) + [RecordID(forTitleWith: item.titleIDs)]
    let sql = "SELECT id FROM viewings WHERE title = ?1 AND (origin_id = ?2 OR origin_id GLOB ?2 || '+*')"
    return try titles.uniqued(by: \.self).flatMap { title in
      try database.recordIDs(sql, title.number, origin.id).map { ViewingKey(title: title, id: $0) }
    }
  }
}
