import Library

/// One of the ways in which Downloads shows the library.
enum DownloadsView: Equatable {
  case titles(Filter.Progress)
  case diary
  case shows
  case list(String)

  /// Those that have something in them, and the one that shows.
  static func offered(_ status: LibraryStatus?, current: DownloadsView) -> [DownloadsView] {
    let usual: [(view: DownloadsView, isOffered: Bool)] = [
      (.titles(.unwatched), true),
      (.titles(.watched), status?.hasWatched == true),
      (.titles(.all), false),
      (.diary, status?.hasViewings == true),
      (.shows, status?.hasShows == true),
    ]
    var views: [DownloadsView] = usual.filter { $0.isOffered || $0.view == current }.map(\.view)
    views += status?.lists.map { .list($0.name) } ?? []
    return views.contains(current) ? views : views + [current]
  }

  var name: String {
    switch self {
    case .titles(let progress): progress.label
    case .diary: "Diary"
    case .shows: "Shows"
    case .list(let name): name
    }
  }
}

/// A view of Downloads that is not a grid. It has all of `context.body`, which is what lies below the heading.
protocol DownloadsPage: Screen {
  /// Such as `3 / 20`, for the heading.
  var place: String { get }

  func draw(on canvas: inout Canvas, isFocused: Bool, _ context: Context)

  /// Shows only the titles whose names hold these words.
  mutating func narrow(to text: String)
}
