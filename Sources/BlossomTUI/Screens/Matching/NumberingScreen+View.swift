import Catalog
import Library
import Platform
import Settings
import Terminal

extension NumberingScreen {
  private static let widestList: Int = 84
  private static let mostMisfitsNamed: Int = 12

  func hints(_ context: Context) -> [Hint] {
    var hints: [Hint] = [Hint(.back), Hint([.down, .up], "move")]
    if case .shift = selected { hints.append(Hint([.left, .right], "first episode")) }
    hints.append(Hint(.open, "choose"))
    if case .failure = orders { hints.append(.retry) }
    return hints
  }

  /// Between the heading with its reason, and the line about the other orders.
  func listArea(_ context: Context) -> Rect { column(context).dropping(top: 3).dropping(bottom: 2) }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme = canvas.theme
    let text = column(context).inset(x: 1)
    canvas.spans([(show.name, theme.strong), (" · order of episodes", theme.muted)], in: text.line(0))
    canvas.text(standing, in: text.line(1), misfits > 0 ? theme.warning : theme.muted)
    let area = listArea(context)
    let shown: ArraySlice<Choice> = choices.dropFirst(position.first).prefix(max(0, area.height))
    for (offset, choice) in shown.enumerated() {
      let index = position.first + offset
      canvas.menuLine(label(choice), ending: ending(choice), isSelected: index == position.index, in: area.line(offset))
      canvas.offer(.spot(.card(section: 0, index: index)), at: area.line(offset))
    }
    let remarks: [Canvas.Span] = [aboutMisfits, aboutOrders].filter { !$0.isEmpty }.map { ($0, theme.muted) }
    canvas.paragraphs(remarks, in: text.dropping(top: 3 + shown.count + 1))
    let poster: Rect = poster(context)
    if !poster.isEmpty { canvas.artwork(of: show, in: poster) }
  }

  /// Empty where the choices need all the room.
  private func poster(_ context: Context) -> Rect {
    let body = context.body.inset(x: 2)
    var rows: Int = min(body.height - 2, body.width >= 120 ? 22 : 10)
    if body.width < 76 || rows < CardLayout.smallestPoster { rows = 0 }
    let width: Int = context.theme.columns(forRows: rows, aspect: Picture.posterAspect)
    return Rect(x: body.x, y: body.y, width: rows == 0 ? 0 : width, height: rows)
  }

  private func column(_ context: Context) -> Rect {
    let poster: Rect = poster(context)
    var column = context.body.inset(x: 1).dropping(left: poster.isEmpty ? 0 : poster.width + 2)
    column.width = min(column.width, Self.widestList)
    return column
  }

  private var standing: String {
    guard misfits > 0, let source = record.progress?.guide?.sourceName else {
      return "Another order changes only the numbers."
    }
    return Words.misfits(misfits, source: source)
  }

  /// As their files have them.
  private var aboutMisfits: String {
    let listed: [LoggedViewing] = record.viewings.filter(\.isUnplaced).reversed()
    guard !listed.isEmpty else { return "" }
    let names: [String] = listed.prefix(Self.mostMisfitsNamed).compactMap { $0.episode?.description }
    let rest: String = listed.count > names.count ? " and \(listed.count - names.count) more" : ""
    return "On no episode: " + names.joined(separator: ", ") + rest
  }

  private var aboutOrders: String {
    switch orders {
    case nil: "Looking for other orders…"
    case .success(nil): Words.ordersNeedTMDB
    case .success(let found?): found.isEmpty ? "TMDB has no other order for this show." : ""
    case .failure(let error): "No other orders: \(error)"
    }
  }

  private func label(_ choice: Choice) -> String {
    switch choice {
    case .shift(let season): "  Start its season \(season.number) at \(start(of: season)?.label ?? "")"
    case .order(let order): (order?.id == record.order?.id ? "✓ " : "  ") + (order?.name ?? "The usual order")
    case .anotherShow: "  It is another show"
    case .keep: "  Keep it as it is"
    }
  }

  private func ending(_ choice: Choice) -> String {
    switch choice {
    case .shift(let season): " \(counted(season.viewings, "viewing")) ←→"
    case .order(let order?): " " + order.summary
    case .order(nil), .anotherShow, .keep: ""
    }
  }
}
