import Terminal

/// One entry of `bindings` in config.json: the keys that the user gave to an action.
package struct KeyBinding: Sendable {
  /// The name of every action, grouped and ordered as in the help. A test compares them with the screens' actions.
  package static let actionNames: [String] = [
    "home", "upcoming", "search", "downloads", "nextTab", "previousTab",
    "left", "down", "up", "right", "pageUp", "pageDown", "first", "last", "open", "back",
    "find", "toggleScope", "previousScope", "nextScope", "narrow",
    "download", "saveCollection", "delete", "undo", "redo", "changes", "match", "keep",
    "showWatched", "sort", "reverse", "layout", "random",
    "watched", "log", "rate", "history", "nextEpisode", "watchedUpTo", "status", "reveal", "order",
    "addToList", "moveEarlier", "moveLater", "moveToTop", "moveToBottom", "note", "editList",
    "mark", "markAll",
    "play", "playAll", "trailer", "keepCopy", "browse", "copy",
    "import", "setup", "services", "scan", "connect", "sync", "export",
    "palette", "refresh", "redraw", "help", "suspend", "quit",
  ]

  package let action: String
  package let keys: [Key]
}
