import Platform

/// The one list of tabs. Each has an action of its name, whose key is its number.
package enum Tab: String, CaseIterable, Sendable {
  case home, upcoming, search, downloads

  var title: String { rawValue.capitalisedFirst }
  var index: Int { Self.allCases.firstIndex(of: self) ?? 0 }
  var action: Action { ActionGroup.tabs.actions[index] }

  func makeScreen(_ context: Context, lastSearch: LastSearch, lastView: LastView) -> any Screen {
    switch self {
    case .home: HomeScreen(context)
    case .upcoming: UpcomingScreen(context)
    case .search: SearchScreen(lastSearch)
    case .downloads: DownloadsScreen(lastView)
    }
  }
}
