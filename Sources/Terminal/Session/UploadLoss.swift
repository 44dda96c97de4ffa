/// Notices when kitty pictures that were sent through tmux are not in the terminal that now shows the pane.
struct UploadLoss {
  /// The terminal itself has said so.
  var isReported: Bool = false
  private var client: Int?
  private var countWhenVisible: Int = 0
  private var wasHidden: Bool = false

  /// True if they must be sent again. `uploadCount` is how many have been sent in all.
  mutating func check(_ tmux: TmuxFacts?, isFresh: Bool, uploadCount: Int) -> Bool {
    guard let tmux else {
      defer { isReported = false }
      return isReported
    }
    // Without the focus, the pane may have been hidden since tmux last spoke.
    guard isFresh || tmux.isFocused else { return false }
    guard tmux.isVisible else {
      wasHidden = true
      return false
    }
    // tmux drops what a hidden pane asks it to pass on.
    let wereDropped: Bool = wasHidden && uploadCount != countWhenVisible
    let isAnotherTerminal: Bool = tmux.client != client && uploadCount > 0
    client = tmux.client
    countWhenVisible = uploadCount
    wasHidden = false
    return wereDropped || isAnotherTerminal
  }
}
