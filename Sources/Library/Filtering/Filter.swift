/// Which saved items to list, and in what order.
package struct Filter: Hashable, Sendable {
  /// Names and services go from A to Z, and the shortest comes first. The others put the newest or highest first.
  /// Whichever way round, the unknown come last.
  package enum Order: CaseIterable, Sendable {
    case name, added, year
    /// The user's own, else the service's.
    case rating
    case minutes, watched, publicRating, ownRating, services
    /// A named list's own order.
    case place
  }

  package enum Progress: CaseIterable, Sendable {
    /// To Watch, which also holds what is watched and on the watchlist again.
    case unwatched
    case watched, all
  }

  package var terms: FilterTerms
  package var order: Order
  package var isReversed: Bool = false
  package var progress: Progress
  /// Only what is on the list of this name.
  package var list: String?
  /// Only what is unmatched or guessed.
  package var isInDoubt: Bool = false
  /// What the user has files of, whether or not it is saved.
  package var isOwned: Bool = false
  /// Whether a term about the user's history may look beyond To Watch.
  package private(set) var mayWiden: Bool = true

  /// What is on To Watch and nothing else, whatever the terms ask.
  package static var toWatch: Filter {
    var filter = Filter()
    filter.mayWiden = false
    return filter
  }

  package static var watched: Filter {
    var filter = Filter(progress: .watched)
    filter.mayWiden = false
    return filter
  }

  package static var shows: Filter { Filter(text: "kind:tv", progress: .all) }

  /// All that is unmatched or guessed.
  package static var unmatched: Filter {
    var filter = Filter(progress: .all)
    filter.isInDoubt = true
    return filter
  }

  package static var owned: Filter {
    var filter = Filter(progress: .all)
    filter.isOwned = true
    filter.mayWiden = false
    return filter
  }

  package init(text: String = "", order: Order = .name, progress: Progress = .unwatched, services: [String] = []) {
    terms = FilterTerms(text, services: services)
    self.order = order
    self.progress = progress
  }

  /// All of a named list, in its own order.
  package init(list name: String) {
    self.init(order: .place, progress: .all)
    list = name
  }

  /// Whether it shows all of a named list, in the list's own order.
  package var isWholeListInOrder: Bool {
    list != nil && terms.isEmpty && progress == .all && order == .place && !isReversed
  }

  /// With these terms as well as its own.
  package func adding(_ more: FilterTerms) -> Filter {
    var narrower = self
    narrower.terms = more
    narrower.terms.all = terms.all + more.all
    return narrower
  }

  var readsShelf: Bool { isOwned || isInDoubt || terms.readsShelf }

  /// The titles that its terms choose among. `is:watched` in To Watch means to look in the whole library.
  package var withoutTerms: Filter {
    var view = self
    view.terms = FilterTerms()
    if mayWiden && terms.asksForHistory && progress == .unwatched && list == nil { view.progress = .all }
    return view
  }
}
