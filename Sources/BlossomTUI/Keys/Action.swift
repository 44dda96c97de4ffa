import Terminal

/// What a key can do. The raw values are the names that `bindings` in config.json uses.
enum Action: String, CaseIterable, Sendable {
  case home, upcoming, search, downloads, nextTab, previousTab
  case left, down, up, right, pageUp, pageDown, first, last, open, back
  case find, toggleScope, previousScope, nextScope, narrow
  case download, delete, undo, watched, rate, showWatched, sort, random
  case play, playAll, browse, copy
  case refresh, redraw, help, suspend, quit

  /// The one table of keys. The bindings, the help, the man page and the key reference all come from it.
  var standard: (keys: [Key], meaning: String) {
    switch self {
    case .home: (["1"], "Home")
    case .upcoming: (["2"], "Upcoming")
    case .search: (["3"], "Search")
    case .downloads: (["4"], "Downloads")
    case .nextTab: ([.tab], "next tab")
    case .previousTab: ([.backTab], "previous tab")
    case .left: ([.left, "h"], "move left")
    case .down: ([.down, "j"], "move down")
    case .up: ([.up, "k"], "move up")
    case .right: ([.right, "l"], "move right")
    case .pageUp: ([.pageUp], "a screen back")
    case .pageDown: ([.pageDown], "a screen on")
    case .first: ([.home, "g"], "go to the start")
    case .last: ([.end, "G"], "go to the end")
    case .open: ([.enter], "open")
    case .back: ([.escape, .backspace], "go back")
    case .find: (["/"], "search, or filter")
    case .toggleScope: ([.control("t")], "Movies or TV")
    case .previousScope: (["["], "previous scope")
    case .nextScope: (["]"], "next scope")
    case .narrow: (["f"], "narrow the list")
    case .download: (["d"], "download")
    case .delete: (["x", .delete], "delete a download")
    case .undo: (["u"], "undo a delete")
    case .watched: (["w"], "mark watched")
    case .rate: (["*"], "rate")
    case .showWatched: (["v"], "view watched, or all")
    case .sort: (["s"], "sort Downloads")
    case .random: (["R"], "pick at random")
    case .play: (["p"], "play, or stop")
    case .playAll: (["P"], "play on from here")
    case .browse: (["o"], "open in a browser")
    case .copy: (["y"], "copy the link")
    case .refresh: (["r"], "refresh, or retry")
    case .redraw: ([.control("l")], "redraw")
    case .help: (["?"], "help")
    case .suspend: ([.control("z")], "suspend")
    case .quit: (["q", .control("c")], "quit")
    }
  }

  /// The headings of the help, each with the action that starts it.
  static let groups: [(heading: String, actions: [Action])] = {
    let starts: [Action: String] = [
      .home: "Tabs", .left: "Moving", .find: "Finding", .download: "Keeping", .play: "Playing", .refresh: "Blossom",
    ]
    return allCases.reduce(into: []) { groups, action in
      if let heading = starts[action] { groups.append((heading, [])) }
      groups[groups.count - 1].actions.append(action)
    }
  }()
}
