import Catalog
import Settings
import Terminal

extension SearchScreen {
  func hints(_ context: Context) -> [Hint] {
    switch focus {
    case .field:
      return [
        Hint(key: "Enter", "search"), Hint(key: "Esc/↓", "results"), Hint(.toggleScope),
        Hint([.nextTab, .previousTab], "tabs"), Hint(key: "Ctrl-C", "quit"),
      ]
    case .scopes: return [Hint([.left, .right], "scope"), Hint(.up, "field"), Hint(.down, "results")]
    case .grid:
      var hints: [Hint] = results?.hints ?? []
      if results == nil && !query.isEmpty { hints.append(Hint(.open, "search")) }
      hints.append(Hint(.find, "edit"))
      if scope.isTitle { hints += [Hint(.narrow), context.layoutHint, Hint(.random)] }
      return hints + [Hint([.previousScope, .nextScope], "scope"), Hint(.toggleScope), Hint(.log), Hint(.addToList)]
    }
  }

  func retryKey(_ context: Context) -> String {
    guard isTyping else { return context.keys[.refresh] }
    return results?.progress.hasFailed == true ? "Enter" : Words.afterField(key: context.keys[.refresh])
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let layout = SearchLayout(context)
    let theme = canvas.theme
    let edge = focus == .field ? theme.accent : theme.muted
    let line = layout.field.height > 1 ? canvas.box(layout.field, edge) : layout.field.inset(x: 1)
    canvas.text("/", in: line, edge.adding(.bold))
    field.draw(on: &canvas, in: line.dropping(left: 2), prompt: Words.prompt(scope), isFocused: focus == .field)
    canvas.offer(.spot(.field), at: layout.field)
    drawScopes(on: &canvas, in: layout.scopes)

    if scope == .person && results == nil {
      return canvas.message(Words.peoplePrompt, symbol: .nothing, in: layout.results)
    }
    guard let results else { return drawVideoPrompt(on: &canvas, in: layout.results, context) }
    guard results.count > 0 else {
      guard !query.isEmpty else { return results.drawEmptyState(on: &canvas, in: layout.results) }
      if scope.isTitle, results.progress == .complete, let suggestion = context.terms(query).suggestion {
        return canvas.message(Words.noResults(query), suggestion, symbol: .nothing, in: layout.results)
      }
      return results.drawEmptyState(
        on: &canvas, in: layout.results, waiting: Words.searching, empty: Words.noResults(query))
    }
    let grid = layout.grid(for: self, context)
    if showsOtherScope {
      let words = "Nothing in \(Words.scope(scope)). These are from \(Words.scope(results.kind))"
      canvas.text(words, in: layout.heading, theme.strong)
    } else {
      results.drawHeading(on: &canvas, in: layout.heading, isFocused: focus == .grid, cardWidth: grid.layout.width)
    }
    grid.draw(results, isFocused: focus == .grid, on: &canvas)
  }

  /// The other of Movies and TV says how many results it has.
  private func name(ofScope kind: Kind, isRoomy: Bool) -> String {
    let list: PagedList? = if showsOtherScope { results } else { otherResults }
    guard isRoomy, let list, list.listing.kind == kind, list.count > 0 else { return Words.scope(kind) }
    return "\(Words.scope(kind)) \(list.count)\(list.progress == .complete ? "" : "+")"
  }

  private func drawScopes(on canvas: inout Canvas, in line: Rect) {
    let theme = canvas.theme
    let padding = line.width >= 53 ? " " : ""
    var x = line.x
    for kind in Kind.searchable {
      let isFocused = kind == scope && focus == .scopes
      let name: String = name(ofScope: kind, isRoomy: line.width >= 58)
      let label = isFocused ? "‹\(name)›" : padding + name + padding
      let end = canvas.text(
        label, in: line.dropping(left: x - line.x), kind == scope ? theme.selected : theme.muted)
      canvas.offer(.spot(.scope(kind)), at: Rect(x: x, y: line.y, width: end - x, height: line.height))
      x = end + 1
    }
  }

  private func drawVideoPrompt(on canvas: inout Canvas, in area: Rect, _ context: Context) {
    if !context.secrets.contains(.youtubeAPIKey) {
      canvas.message(CatalogError(.keyMissing, .youTube).description, Words.videoPromptDetail, symbol: .play, in: area)
    } else if query.isEmpty {
      canvas.message(Words.videoPrompt, Words.videoPromptDetail, symbol: .play, in: area)
    } else {
      canvas.message(Words.enterToSearch(query), Words.videoQuota, symbol: .play, in: area)
    }
  }
}
