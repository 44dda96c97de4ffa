import Catalog
import Platform
import Terminal

/// How big cards are. As room shrinks, pictures shrink and then give way to text.
///
/// From the top, a card has a line for the selection's frame, its picture and its caption.
struct CardLayout: Equatable {
  static let gap: Int = 2
  /// Below this many rows a poster is a smudge, and too narrow for a name beneath it.
  static let smallestPoster: Int = 7
  static let largestPoster: Int = 21
  /// The frame's line and the shortest caption.
  static let leastTrim: Int = 3

  /// A height of 0 is a card of text alone.
  var picture: Size
  /// The name, the facts and, with three, a bar for the progress.
  var captionLines: Int

  /// Cards with posters of `wanted` lines, or as near as `room` allows. Other kinds of picture are lower.
  init(_ kind: Kind, poster wanted: Int, room: Size, _ theme: Theme) {
    let threeAcross = theme.rows(forColumns: room.width / 3, aspect: Picture.posterAspect)
    let poster = min(wanted, room.height - Self.leastTrim, threeAcross)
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
    picture = Size(max(1, theme.columns(forRows: rows, aspect: kind.cardAspect)), rows)
    captionLines = room.height - rows > Self.leastTrim ? 3 : 2
  }

  /// The lines of a poster on this screen. Blocks need more of them before a poster can be recognised.
  static func usualPoster(on screen: Size, _ theme: Theme) -> Int {
    switch (screen.height, theme.showsBlocks) {
    case (70..., true): largestPoster
    case (46..., true): 18
    case (36..., true), (70..., false): 15
    case (29..., true), (36..., false): 12
    case (24..., true): 11
    case (_, true): 10
    case (_, false): 9
    }
  }

  var width: Int { picture.width }
  var height: Int { frameLines + picture.height + captionLines }
  var hasPictures: Bool { picture.height > 0 }
  var frameLines: Int { hasPictures ? 1 : 0 }

  /// Whether so little of a card at this line would show above `bottom` that it is better left out.
  func isSliver(at y: Int, bottom: Int) -> Bool { y >= bottom || hasPictures && y + frameLines + 2 > bottom }

  /// How many whole cards fit side by side.
  func columns(in available: Int) -> Int { max(1, (available + Self.gap) / (width + Self.gap)) }

  /// Where a card starts, when as many as fit are spread evenly from one side of `area` to the other.
  func left(ofColumn column: Int, in area: Rect) -> Int {
    area.x + column * max(0, area.width - width) / max(1, columns(in: area.width) - 1)
  }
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
