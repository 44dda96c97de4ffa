import Catalog
import Library
import Settings
import Terminal

/// The user's own rating, out of 10.
struct RatingOverlay: Overlay {
  private let items: [Item]
  /// The play that it rates, whose viewing then takes the rating. So does a film, but not a whole show.
  private var logged: ShelfState.Logged?
  /// 0 is no rating.
  private var rating: Int
  /// The rating that it opened with may be out of date, so only one that the user set is written.
  private var isEdited: Bool = false

  init(_ items: [Item], _ context: Context) {
    self.items = items
    let ratings = Set<Int>(items.map { context.library.marks[$0.id]?.rating ?? 0 })
    rating = 0
    if ratings.count == 1, let shared = ratings.first { rating = shared.clamped(0, 10) }
  }

  init(_ logged: ShelfState.Logged) {
    items = [logged.play.item].compactMap(\.self)
    self.logged = logged
    rating = 0
  }

  var hints: [Hint] {
    [Hint([.left, .right], "change"), Hint(key: "1-9 0", "set"), Hint(.open, "save"), Hint(.delete, "clear")]
  }

  mutating func type(_ input: Input, _ context: inout Context) -> OverlayOutcome? {
    guard let typed = input.rating else { return nil }
    set(typed)
    return .stay
  }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    switch action {
    case .left, .down: set(rating - 1)
    case .right, .up: set(rating + 1)
    case .open:
      if isEdited { save(&context) }
      return .close
    case .delete:
      set(0)
      save(&context)
      return .close
    default: break
    }
    return .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme = canvas.theme
    let title = "Rate \(logged?.play.name ?? Words.subject(items))"
    let inner = canvas.panel(context.panel(Size(40, 5)), title: title, theme.accent)
    canvas.spans(theme.stars(rating), in: inner.centring(Size(27, 1)))
  }

  private mutating func set(_ value: Int) {
    rating = value.clamped(0, 10)
    isEdited = true
  }

  private func save(_ context: inout Context) {
    if let logged, let item = items.first {
      let bare = ViewingDetails(day: logged.play.day)
      let rated = ViewingDetails(day: logged.play.day, rating: rating)
      if rating > 0 { context.apply(.editViewings(item, logged.viewings, from: bare, to: rated)) }
      return
    }
    guard rating == 0 else { return context.apply(.rate(items, rating)) }
    // A title that is not saved has no rating to clear.
    let library: LibraryState = context.library
    let saved = items.filter {
      !library.pendingChanges.isEmpty || library.marks[$0.id] != nil || !library.checked.contains($0.id)
    }
    if !saved.isEmpty { context.apply(.rate(saved, nil)) }
  }
}

extension Input {
  /// The rating that a digit stands for, where 0 is 10.
  var rating: Int? {
    guard case .key(.character(let character)) = self, character.isASCII, let digit = character.wholeNumberValue else {
      return nil
    }
    return digit == 0 ? 10 : digit
  }
}
