import Library
import Settings

/// Downloads' view and order, the layout of grids and what has been said once, which last to the next launch.
struct LastView: Equatable, Sendable {
  private static let fixedViews: [DownloadsView] =
    Filter.Progress.allCases.map(DownloadsView.titles) + [.owned, .diary, .shows, .stats, .unmatched]

  var view: DownloadsView = .titles(.unwatched)
  var sorting: Sorting?
  var layout: GridLayout?
  var wasOfferedKey: Bool = false

  /// A missing or damaged file is the usual view.
  static func read(from path: String) -> LastView {
    guard let json = StateFile.read(path) else { return LastView() }
    var last = LastView(
      sorting: json["sort"].text.flatMap(Sorting.init), layout: json["layout"].text.flatMap(GridLayout.init))
    last.wasOfferedKey = json["offered"].text == "key"
    if let view = json["list"].text.map(DownloadsView.list) ?? fixedViews.first(where: { $0.name == json["view"].text })
    {
      last.view = view
    }
    return last
  }

  func write(to path: String) {
    var fields: [String: String] = [:]
    if case .list = view { fields["list"] = view.name } else { fields["view"] = view.name }
    fields["sort"] = sorting?.name
    fields["layout"] = layout?.rawValue
    if wasOfferedKey { fields["offered"] = "key" }
    StateFile.write(fields, to: path)
  }
}

/// How grids show their titles.
enum GridLayout: String, Sendable {
  case posters, table
}
