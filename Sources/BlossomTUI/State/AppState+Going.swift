/// Going to a tab, and to a place on one.
extension AppState {
  mutating func show(_ tab: Tab) {
    navigation.show(tab)
    withScreen { $0.arrive(&$1) }
  }

  mutating func go(to view: DownloadsView) {
    navigation.show(.downloads)
    navigation.closePages()
    withScreen { screen, context in
      guard var downloads = screen as? DownloadsScreen else { return }
      downloads.show(view)
      // If the tab was left while its filter was being typed in, the next keys would go there.
      _ = downloads.type(.key(.enter), &context)
      downloads.arrive(&context)
      screen = downloads
    }
  }

  /// Where there is nothing to narrow, Search's panel opens. The words that follow the key must not act on titles.
  mutating func narrowElsewhere() {
    navigation.closePages()
    if !screen.handles(.narrow) { show(.search) }
    navigation.closePages()
    withScreen { screen, context in
      _ = screen.type(.key(.down), &context)
      screen.perform(.narrow, &context)
    }
  }

  /// Goes to this tab's own field if it has one, and otherwise to Search's.
  mutating func goToField() {
    if !navigation.root.handles(.find) { show(.search) }
    navigation.closePages()
    withScreen { $0.perform(.find, &$1) }
  }
}
