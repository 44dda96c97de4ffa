import Catalog
import Library
import Platform
import Settings

/// An item in a list, and why it is there.
struct Card {
  let item: Item
  /// The release, episode or anniversary that is coming.
  var coming: Coming?
  /// How far the user is through a show, in a list that is about that.
  var progress: ShowSummary?
  /// Why it is suggested.
  var reason: CardReason?
  var news: News?
  /// What the user wrote on its entry in a list.
  var note: String?
  /// These two are for a table, once they are known.
  var minutes: Int?
  var services: String?
}

extension Card {
  init(_ coming: Coming) { self.init(item: coming.item, coming: coming) }

  var pick: Pick {
    if let coming { return Pick(coming) }
    var pick = Pick(item: item, part: progress == nil ? .whole : .next)
    pick.isSuggestion = reason != nil
    return pick
  }

  /// The start of its note, on one line and in quotes.
  var quotedNote: String? { note?.asQuotedNote }

  /// The episode or release that it stands for, such as `S2 E5 · Thaw`, or why it is suggested.
  var label: String? { coming?.label ?? (progress?.next ?? progress?.coming)?.label ?? reason?.sentence ?? news?.words }
}

extension Coming {
  /// Such as `S2 E5` or `Digital`. Nil for a release in cinemas, which is what a film's day usually means.
  var briefLabel: String? {
    if isEpisode { return episode?.description ?? "Special" }
    return event == .digital ? "Digital" : nil
  }
}

extension Item {
  var isPlayable: Bool { kind.isTitle || mediaURL != nil }
  var isSaveable: Bool { Kind.saveable.contains(kind) && !isFiles }

  /// What a card of Up Next stands for.
  var nextPart: Subject.Part { kind == .tv ? .next : .whole }

  /// Whether its list said all that there is to say, so that asking would only spend a tight quota.
  var isWhole: Bool {
    switch kind {
    case .photo, .song: true
    // YouTube's search cuts descriptions short with three dots.
    case .video: byline != nil && !overview.hasSuffix("...")
    default: false
    }
  }

  /// Nil unless it is whole.
  var ownDetail: Detail? { isWhole ? Detail(self) : nil }
}
