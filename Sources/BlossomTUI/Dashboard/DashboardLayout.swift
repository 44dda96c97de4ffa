import Terminal

/// Shares a pane between lists, by its shape.
struct DashboardLayout {
  enum Shape {
    /// Wide and low: lists side by side.
    case strip
    /// Narrow: lists of text, one above another.
    case column
    /// Large: lines of posters.
    case wall
  }

  let places: [Rect]
  let grids: [Grid]
  let status: Rect

  init(_ lists: [any CardList], _ context: Context) {
    let pane: Rect = context.body
    status = pane.line(pane.height >= 3 ? pane.height - 1 : -1)
    let area: Rect = pane.dropping(bottom: status.height)
    let count: Int = max(1, lists.count)
    let shape: Shape = Self.shape(of: area.size, lists: count)
    let gap: Int = shape != .strip && area.height / count >= 6 ? 1 : 0
    places = lists.indices.map { index in
      guard shape != .strip else {
        return Rect(x: area.x + index * area.width / count, y: area.y, width: area.width / count, height: area.height)
      }
      return Rect(
        x: area.x, y: area.y + index * area.height / count, width: area.width, height: area.height / count - gap)
    }
    grids = zip(lists, places).map { list, place in
      let cards: Rect = place.dropping(top: place.height > 1 ? 1 : 0)
      return Grid(
        list.kind, in: cards, scrolls: false, asList: shape == .column || shape == .strip && place.width < 36, context)
    }
  }

  static func shape(of size: Size, lists: Int) -> Shape {
    if size.width >= 50 && size.height / lists >= CardLayout.smallestPoster + 4 { return .wall }
    return size.width / lists >= 24 && size.width >= 4 * size.height ? .strip : .column
  }
}
