import Library

/// One of the ways in which Downloads shows the library.
enum DownloadsView: Equatable, Sendable {
  case titles(Filter.Progress)
  case owned
  case diary
  case shows
  case stats
  case list(String)
  case unmatched

  /// Those that have something in them, and the one that shows.
  static func offered(_ library: LibraryState, current: DownloadsView) -> [DownloadsView] {
    let status: LibraryStatus? = library.status
    let usual: [(view: DownloadsView, isOffered: Bool)] = [
      (.titles(.unwatched), true),
      (.owned, library.shelf.status?.hasTitles == true),
      (.titles(.watched), status?.hasWatched == true),
      (.titles(.all), false),
      (.diary, status?.hasViewings == true),
      (.shows, status?.hasShows == true),
      (.stats, status?.hasViewings == true),
    ]
    var views = usual.filter { $0.isOffered || $0.view == current }.map(\.view)
    views += status?.lists.map { .list($0.name) } ?? []
    if library.inDoubt > 0 { views.append(.unmatched) }
    return views.contains(current) ? views : views + [current]
  }

  var name: String {
    switch self {
    case .titles(let progress): progress.label
    case .owned: "Owned"
    case .diary: "Diary"
    case .shows: "Shows"
    case .stats: "My Year"
    case .list(let name): name
    case .unmatched: "Unmatched"
    }
  }

  var isList: Bool {
    if case .list = self { true } else { false }
  }

  /// Its name on the bar of views, where all lists are one entry and Unmatched says how much there is to do.
  func label(_ library: LibraryState) -> String {
    if isList { return "Lists" }
    let count: Int = library.inDoubt
    guard self == .unmatched, count > 0 else { return name }
    return "\(name) \(count)\(count == LibraryStatus.mostInDoubt ? "+" : "")"
  }
}

extension Filter {
  /// The view that shows it.
  var view: DownloadsView {
    if let list { return .list(list) }
    if isOwned { return .owned }
    return isInDoubt ? .unmatched : .titles(progress)
  }
}
