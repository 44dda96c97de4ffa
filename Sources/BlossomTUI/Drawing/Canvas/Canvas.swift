import Catalog
import Library
import Media
import Terminal

/// A clickable place on a screen.
enum Spot: Equatable {
  case card(section: Int, index: Int)
  case field
  case scope(Kind)
  /// One entry of a bar of views or seasons.
  case choice(Int)
  /// The heading of a table's column.
  case heading(Filter.Order)
}

/// What a click at some place does.
enum Target: Equatable {
  case action(Action)
  case spot(Spot)
  /// Selects the spot, then acts on it.
  case button(Action, Spot)
}

/// A frame being drawn, and what drawing it called for: pictures, marks and clickable places.
struct Canvas {
  typealias Span = (text: String, style: Style)

  enum Alignment { case leading, centre, trailing }

  var frame: Frame
  let theme: Theme
  let today: Day
  /// Nil while nothing is marked on the screen that shows.
  var marked: MarkedTitles?
  /// Off among the user's own titles, where every card would have one.
  var ticksSaved: Bool = true
  /// The key that tries again after a failure, in words.
  var retryKey: String = ""
  private(set) var clip: Rect
  /// The pictures in view that were not ready.
  private(set) var picturesMissing: [PictureKey] = []
  /// Nearest first.
  private(set) var picturesNearby: [PictureKey] = []
  private(set) var itemsWithUnknownMarks: [Item] = []
  private(set) var itemsWithUnknownFiles: [Item] = []
  /// Whose marks were drawn. Nil unless some saved title is still to be filled in.
  private(set) var itemsInView: [ItemID]?
  /// Where pictures lie, with their captions.
  private var illustrations: [Rect] = []
  private var targets: [(place: Rect, target: Target)] = []
  private let checked: Set<ItemID>
  private let knownMarks: [ItemID: Marks]
  /// Nil while the user owns nothing.
  private let checkedForFiles: Set<ItemID>?
  let copying: Copier.Progress?
  private let knownFiles: [ItemID: OwnedTitle]
  private let pictures: (PictureKey) -> PreparedPicture?

  init(
    size: Size, theme: Theme, today: Day, library: LibraryState, pictures: @escaping (PictureKey) -> PreparedPicture?
  ) {
    frame = Frame(size: size)
    clip = Rect(size)
    self.theme = theme
    self.today = today
    knownMarks = library.marks
    checked = library.checked
    if library.status?.toFillIn ?? 0 > 0 { itemsInView = [] }
    checkedForFiles = library.shelf.status?.hasTitles == true ? library.shelf.checked : nil
    copying = library.shelf.copying
    knownFiles = library.shelf.owned
    self.pictures = pictures
  }

  mutating func clipped(to area: Rect, _ draw: (inout Canvas) -> Void) {
    let outer = clip
    clip = clip.intersection(area)
    draw(&self)
    clip = outer
  }

  /// Writes one line, cut with an ellipsis if it is too long. Returns the column after it.
  @discardableResult
  mutating func text(_ text: String, in line: Rect, _ style: Style = .plain, _ alignment: Alignment = .leading) -> Int {
    guard !line.isEmpty else { return line.x }
    let fitted = text.truncated(to: line.width)
    let indent: Int =
      switch alignment {
      case .leading: 0
      case .centre: (line.width - fitted.columns) / 2
      case .trailing: line.width - fitted.columns
      }
    return frame.write(fitted, x: line.x + indent, y: line.y, style: style, clip: clip)
  }

  @discardableResult
  mutating func spans(_ spans: [Span], in line: Rect) -> Int {
    spans.reduce(line.x) { x, span in text(span.text, in: line.dropping(left: x - line.x), span.style) }
  }

  func width(of spans: [Span]) -> Int { spans.reduce(0) { $0 + $1.text.columns } }

  /// Writes `ending` at the right, and as much of `start` as then fits.
  mutating func line(_ start: [Span], endingWith ending: [Span], in line: Rect) {
    let reserved = min(width(of: ending), line.width)
    var start: [Span] = start
    // Half a rating would mislead, so a star and its number go together.
    if width(of: start) > line.width - reserved,
      let star = start.firstIndex(where: { $0.text == " ★" || $0.text == "★" })
    {
      start.removeSubrange(star...)
    }
    spans(start, in: line.dropping(right: reserved))
    spans(ending, in: line.dropping(left: line.width - reserved))
  }

  /// Wraps text into an area. Returns the lines that it took.
  @discardableResult
  mutating func paragraph(_ text: String, in area: Rect, _ style: Style = .plain, _ alignment: Alignment = .leading)
    -> Int
  {
    guard !area.isEmpty else { return 0 }
    let lines = text.wrapped(to: area.width, maxLines: area.height)
    for (offset, line) in lines.enumerated() { self.text(line, in: area.line(offset), style, alignment) }
    return lines.count
  }

  /// Wraps each span as a paragraph of its own, for as long as there is room.
  mutating func paragraphs(_ spans: [Span], in area: Rect) {
    var rest = area
    for span in spans { rest = rest.dropping(top: paragraph(span.text, in: rest, span.style)) }
  }

  mutating func fill(_ area: Rect, _ glyph: Unicode.Scalar = " ", _ style: Style = .plain) {
    frame.fill(area.intersection(clip), with: glyph, style: style)
  }

  /// Writes an address as a hyperlink, over as many lines of the area as it takes.
  mutating func link(_ url: String, in area: Rect) {
    let lines = paragraph(url, in: area, theme.accent.adding(.underline))
    let place = Rect(x: area.x, y: area.y, width: min(url.columns, area.width), height: lines)
    frame.link(url, over: place.intersection(clip))
  }

  /// Places a picture if it is ready, and asks for it if not. False if something else must fill its place.
  mutating func picture(_ subject: PictureKey.Subject, in area: Rect, border: PictureKey.Border = .plain) -> Bool {
    guard theme.showsPictures, !area.intersection(clip).isEmpty else { return false }
    let key = PictureKey(subject: subject, cells: area.size, border: border)
    guard let prepared = pictures(key) else {
      picturesMissing.append(key)
      return false
    }
    frame.place(prepared, x: area.x, y: area.y, clip: clip)
    noteIllustration(area)
    return true
  }

  mutating func noteIllustration(_ area: Rect) { illustrations.append(area.intersection(clip)) }

  /// Blanks an area, and with it every picture and card that it cuts into, so that no fragment of one is left.
  mutating func clear(_ area: Rect) {
    for illustration in illustrations where !illustration.intersection(area).isEmpty { fill(illustration) }
    fill(area)
  }

  /// Asks for what a card that is about to come into view will need.
  mutating func expect(_ item: Item, pictureCells cells: Size) {
    expectMarks(of: item)
    guard theme.showsPictures, cells.height > 1, let key = TitleCard.key(for: item, cells: cells, theme) else { return }
    picturesNearby.append(key)
  }

  mutating func expectMarks(of item: Item) {
    _ = marks(of: item)
    _ = owned(item)
  }

  mutating func marks(of item: Item) -> Marks? {
    if !checked.contains(item.id) { itemsWithUnknownMarks.append(item) }
    guard let marks = knownMarks[item.id] else { return nil }
    if itemsInView?.last != item.id { itemsInView?.append(item.id) }
    return marks
  }

  mutating func owned(_ item: Item) -> OwnedTitle? {
    guard let checkedForFiles, item.kind.isTitle else { return nil }
    if !checkedForFiles.contains(item.id) { itemsWithUnknownFiles.append(item) }
    return knownFiles[item.id]
  }

  mutating func offer(_ target: Target, at place: Rect) { targets.append((place.intersection(clip), target)) }

  func target(x: Int, y: Int) -> Target? { targets.last { $0.place.contains(x: x, y: y) }?.target }
}
