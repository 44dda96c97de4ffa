import Terminal

/// Where the parts of Downloads go.
struct DownloadsLayout {
  /// Empty while there is only one view, and in a low pane.
  let views: Rect
  /// For the user's lists, while one of them shows.
  let lists: Rect
  let heading: Rect
  /// For what is wrong with the filter, or missing from its results. Empty while there is none.
  let remark: Rect
  let content: Rect

  /// A page has a heading only while it is filtered or no bar names it, and until then its place shows on the bar.
  init(hasViews: Bool, showsList: Bool, needsHeading: Bool, isFiltered: Bool, _ context: Context) {
    let body: Rect = context.body
    let height: Int = context.size.height
    let viewLines: Int = hasViews && height >= 14 ? 1 : 0
    let headingLines: Int = needsHeading || viewLines == 0 ? 1 : 0
    let listLines: Int = showsList ? viewLines : 0
    let used: Int = viewLines + listLines + headingLines
    let leastForGap: Int = used == 1 ? 20 : 30
    let remarkLines: Int = isFiltered && height >= 10 ? 1 : 0
    // Posters start with a line of their own, for the selection's frame.
    let hasFrameLine: Bool = needsHeading && !context.showsTable
    let gap: Int = height >= leastForGap && !hasFrameLine ? 1 : remarkLines
    views = Rect(x: body.x + 2, y: body.y, width: body.width - 4, height: viewLines)
    lists = Rect(x: body.x + 2, y: views.maxY, width: body.width - 4, height: listLines)
    heading = Rect(x: body.x + 2, y: body.y + viewLines + listLines, width: body.width - 4, height: headingLines)
    remark = Rect(x: body.x + 4, y: body.y + used, width: body.width - 6, height: remarkLines)
    content = body.dropping(top: used + gap)
  }
}
