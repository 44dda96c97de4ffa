import Catalog
import Library

/// A selected item, and what else is known of it.
struct Pick {
  var item: Item
  var detail: Detail?
  /// The list that a video is in, so that playing can go on from it.
  var playlist: Pager?
  /// What marking it watched would mark. Nil for an episode that has neither a number nor an id.
  var subject: Subject?
  /// Whether it is a card of For You, which can be dismissed.
  var isSuggestion: Bool = false
  /// Those on its line, in the diary.
  var viewings: [ViewingKey] = []

  init(item: Item, part: Subject.Part = .whole, detail: Detail? = nil, playlist: Pager? = nil) {
    self.item = item
    self.detail = detail
    self.playlist = playlist
    subject = Subject(item, part)
  }

  init(_ line: DiaryLine) {
    self.init(item: line.saved.item)
    viewings = line.viewings.map(\.key)
  }

  init(_ coming: Coming) {
    self.init(item: coming.item)
    guard coming.isEpisode else { return }
    subject = coming.episode.map { Subject(item, .episode($0), isListed: true) }
  }
}

extension [Pick] {
  var areDiaryLines: Bool { first.map { !$0.viewings.isEmpty } ?? false }
  var saveableItems: [Item] { map(\.item).filter(\.isSaveable).uniqued(by: \.id) }
}

extension Subject {
  var withAllBefore: Subject? {
    part.withAllBefore.map { Subject(item, $0, episodes: episodes, isListed: isListed) }
  }
}
