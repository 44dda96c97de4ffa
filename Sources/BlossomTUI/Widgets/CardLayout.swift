import Catalog
import Platform
import Terminal

/// How big cards are. As room shrinks, pictures shrink and then give way to text.
struct CardLayout: Equatable {
  static let gap: Int = 2
  /// Below this many rows a poster is a smudge, and too narrow for a name beneath it.
  static let smallestPoster: Int = 7

  /// A height of 0 is a card of text alone.
  var picture: Size
  var captionLines: Int

  /// Cards for a screen, no taller than `room` with their captions.
  init(_ kind: Kind, room: Size, fillsRoom: Bool = false, _ context: Context) {
    var usual: Int =
      switch context.size.height {
      case 70...: 15
      case 40...: 12
      default: 9
      }
    // A card takes its poster, two lines of caption and a gap.
    if fillsRoom {
      let lines: Int = max(1, (room.height + 1) / (usual + 3))
      usual = min(18, (room.height + 1) / lines - 3)
    }
    let threeAcross: Int = context.theme.rows(forColumns: room.width / 3, aspect: Picture.posterAspect)
    let poster: Int = min(usual, room.height - 2, threeAcross)
    guard poster >= Self.smallestPoster else {
      picture = Size(room.width.clamped(1, 18), 0)
      captionLines = room.height.clamped(1, 2)
      return
    }
    let rows: Int =
      switch kind {
      case _ where kind.cardAspect > 1: max(4, poster * 2 / 3)
      case .song: max(5, poster * 5 / 6)
      default: poster
      }
    picture = Size(max(1, context.theme.columns(forRows: rows, aspect: kind.cardAspect)), rows)
    captionLines = 2
  }

  var width: Int { picture.width }
  var height: Int { picture.height + captionLines }
  var hasPictures: Bool { picture.height > 0 }

  /// How many whole cards fit side by side.
  func columns(in available: Int) -> Int { max(1, (available + Self.gap) / (width + Self.gap)) }
}

extension Kind {
  /// A card's picture, width over height.
  var cardAspect: Double {
    switch self {
    case .movie, .tv, .person, .season: Picture.posterAspect
    case .video, .episode: Picture.screenAspect
    case .photo: 1200.0 / 627
    case .song: 1
    }
  }
}
