/// The one list of tabs.
package enum Tab: String, CaseIterable, Sendable {
  case home, upcoming, search, downloads

  var title: String { action.standard.meaning }

  var action: Action {
    switch self {
    case .home: .home
    case .upcoming: .upcoming
    case .search: .search
    case .downloads: .downloads
    }
  }

  func makeScreen(_ context: Context, lastSearch: LastSearch) -> any Screen {
    switch self {
    case .home: HomeScreen(context)
    case .upcoming: UpcomingScreen(context)
    case .search: SearchScreen(lastSearch)
    case .downloads: DownloadsScreen()
    }
  }
}
