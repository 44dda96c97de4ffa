import Catalog
import Platform
import Terminal

/// Where the parts of a detail page go, measured from the top left of its first section.
struct DetailLayout {
  private static let leastForEpisodes: Int = 14

  let picture: Rect
  /// The name, the facts and the buttons, which stay put.
  let head: Rect
  let name: [String]
  /// What scrolls.
  let text: Rect
  /// The trailer's thumbnail, where there is room for it beside the text. Otherwise it has a row.
  let trailer: Rect
  let lines: [[Canvas.Span]]
  /// Of each section.
  let heights: [Int]

  init(_ screen: DetailScreen, _ context: Context) {
    let body: Rect = context.body
    let item: Item = screen.item
    let roomAboveRow: Int = body.height - Row(.movie, context).height - 1
    let height: Int = Self.topHeight(of: screen, in: body, roomAboveRow: roomAboveRow)
    let isSpacious: Bool = height >= 16
    picture = Self.picture(of: item.kind, atMost: height, context)

    var column = Rect(x: 0, y: 0, width: body.width - 2, height: height)
    column = column.dropping(left: picture.isEmpty ? 2 : picture.maxX + 3)
    var thumbnail = Size(context.theme.columns(forRows: 9, aspect: Picture.screenAspect), 9)
    let trailerFits: Bool = screen.detail?.trailer != nil && column.width - thumbnail.width >= 64 && height >= 12
    if trailerFits {
      column.width -= thumbnail.width + 4
    } else {
      thumbnail.width = 0
    }
    column.width = min(column.width, 100)
    trailer = Rect(x: column.maxX + 4, y: 0, width: thumbnail.width, height: thumbnail.height + 3)

    var nameWidth: Int = column.width
    // Beside the last line there must be room for the marks.
    if context.library.marks[item.id] != nil { nameWidth -= 7 }
    name = item.name.wrapped(to: max(1, nameWidth), maxLines: (height / 5).clamped(1, 3))
    var headHeight: Int = name.count + 1
    if !Button.all(for: item, isSaved: false).isEmpty { headHeight += isSpacious ? 2 : 1 }
    head = column.dropping(bottom: column.height - headHeight)

    lines = DetailText(screen, width: column.width - 2, isSpacious: isSpacious, context).lines
    var textTop: Int = head.height
    if height >= 12 { textTop += 1 }
    // The text may run below the picture, since where to watch matters more than the rows that it pushes down.
    var room: Int = body.height
    // A tall screen keeps a show's episodes in view.
    if screen.hasEpisodesSection && body.height >= 36 { room -= Self.leastForEpisodes + 1 }
    column.height = max(height, min(textTop + lines.count, room))
    text = column.dropping(top: textTop)
    let rows: [Int] = screen.related.map { row in
      if trailerFits && row.kind == .video { 0 } else { Row(row.kind, context).height }
    }
    heights = [column.height, Self.episodesHeight(of: screen, below: column.height, in: body)] + rows
  }

  var lastScroll: Int { max(0, lines.count - max(1, text.height)) }

  func episodeLines(_ context: Context) -> Int {
    let area = Rect(Size(context.body.width, heights[DetailScreen.episodesSection]))
    return EpisodeListView(in: area, context).lines
  }

  /// They share the page with the first section if that leaves them enough, and otherwise may take all of it.
  private static func episodesHeight(of screen: DetailScreen, below top: Int, in body: Rect) -> Int {
    guard screen.hasEpisodesSection else { return 0 }
    let rest: Int = body.height - top - 1
    let wanted: Int = EpisodeListView.height(forEpisodes: screen.episodes?.longestSeason ?? 10, width: body.width)
    return max(1, min(wanted, rest >= leastForEpisodes ? rest : body.height))
  }

  /// The first section has the whole page, unless there are rows to share it with and room for them.
  private static func topHeight(of screen: DetailScreen, in body: Rect, roomAboveRow: Int) -> Int {
    guard body.height >= 16 else { return body.height }
    let kind: Kind = screen.item.kind
    if kind == .person || kind == .season { return roomAboveRow.clamped(6, 12) }
    let expectsRows: Bool = !screen.related.isEmpty || screen.hasEpisodesSection || screen.isLoading && kind.isTitle
    guard expectsRows else { return body.height }
    let least: Int = body.height >= 19 ? 12 : body.height - 2
    return (body.height * 2 / 5).clamped(least, 24)
  }

  /// Empty where it would be too small, or leave the text too little.
  private static func picture(of kind: Kind, atMost height: Int, _ context: Context) -> Rect {
    let width: Int = context.body.width
    var aspect: Double = kind.cardAspect
    var tallest: Int = min(height, 24)
    var percent: Int = aspect > 1 ? 45 : 35
    if kind == .photo {
      aspect = Picture.posterAspect
      tallest = height
      percent = 45
    }
    var rows: Int = min(tallest, context.theme.rows(forColumns: width * percent / 100, aspect: aspect))
    if rows < CardLayout.smallestPoster || width < 56 && kind != .photo { rows = 0 }
    return Rect(x: 2, y: 0, width: context.theme.columns(forRows: rows, aspect: aspect), height: rows)
  }
}
