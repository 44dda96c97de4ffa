import Terminal

/// Where the parts of Search go.
struct SearchLayout {
  let field: Rect
  let scopes: Rect
  let heading: Rect
  let results: Rect

  init(_ context: Context) {
    let body: Rect = context.body
    let height: Int = context.size.height
    let isRoomy: Bool = height >= 20
    field = Rect(x: body.x + 1, y: body.y, width: body.width - 2, height: isRoomy ? 3 : 1)
    scopes = body.inset(x: 2).line(field.height)
    // The lines used so far.
    var top: Int = field.height + 1
    if height >= 29 { top += 1 }
    if height >= 14 {
      heading = body.inset(x: 2).line(top)
      top += 1
    } else {
      heading = Rect(Size(0, 0))
    }
    if height >= 32 && context.showsTable { top += 1 }
    results = body.dropping(top: top)
  }

  func grid(for screen: SearchScreen, _ context: Context) -> Grid {
    Grid.chosen(screen.results?.kind ?? screen.scope, in: results, context)
  }
}
