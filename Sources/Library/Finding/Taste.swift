import Catalog
import Platform

/// The titles that the user lately rated well or poorly, and what they speak for and against.
struct Taste {
  struct Opinion {
    let item: Item
    let rating: Int
    /// What its service recommends to those who liked it, best first.
    let recommended: [Item]

    var isLiked: Bool { rating >= RatingScale.leastLiked }

    /// From 1 for a 7 to 4 for a 10, and from -1 for a 4 to -4 for a 1.
    var weight: Double {
      if isLiked { Double(rating - RatingScale.leastLiked + 1) } else { Double(rating - RatingScale.mostDisliked - 1) }
    }
  }

  /// What one opinion says of one title.
  private typealias Vote = (opinion: Opinion, weight: Double)

  /// The latest first.
  let opinions: [Opinion]

  var likesAnything: Bool { opinions.contains(where: \.isLiked) }

  /// The sum of the recommendation lists, best first. Of equals, the one that stands higher in a list comes first.
  var recommendations: [Suggestion] {
    var votes: [ItemID: [Vote]] = [:]
    var placed: [(place: Int, item: Item)] = []
    for opinion in opinions {
      for (place, item) in opinion.recommended.enumerated() where item.kind.isTitle {
        votes[item.id, default: []].append((opinion, opinion.weight))
        if opinion.isLiked { placed.append((place, item)) }
      }
    }
    let candidates: [Item] = placed.sorted { $0.place < $1.place }.map(\.item).uniqued(by: \.id)
    return Self.rank(candidates) { votes[$0.id] ?? [] }
  }

  /// For sources that recommend nothing: their titles by how far their genres are those of the liked ones.
  func byGenres(_ candidates: [Item]) -> [Suggestion] {
    let known: [Set<String>] = opinions.map { Self.genres(of: $0.item) }
    return Self.rank(candidates) { item in
      let own: Set<String> = Self.genres(of: item)
      return zip(opinions, known).compactMap { opinion, genres in
        let shared = own.intersection(genres).count
        guard shared > 0 else { return nil }
        return (opinion, opinion.weight * Double(shared) / Double(own.union(genres).count))
      }
    }
  }

  private static func genres(of item: Item) -> Set<String> { Set(item.genres.flatMap(GenreKey.keys(in:))) }

  private static func rank(_ candidates: [Item], votes: (Item) -> [Vote]) -> [Suggestion] {
    let scored: [(score: Double, suggestion: Suggestion)] = candidates.map { item in
      let all: [Vote] = votes(item)
      let favouring: [Opinion] = all.filter { $0.weight > 0 }.sorted { $0.weight > $1.weight }.map(\.opinion)
      let reasons: [Suggestion.Reason] = favouring.map { .init(name: $0.item.name.singleLine, rating: $0.rating) }
      return (all.reduce(0) { $0 + $1.weight }, Suggestion(item: item, because: reasons))
    }
    return scored.filter { $0.score > 0 }.sorted { $0.score > $1.score }.map(\.suggestion)
  }
}

extension Taste.Opinion {
  /// Nil if it can't be read, as for all that is cached.
  init?(_ stored: StoredOpinion) {
    guard let item = CacheCoding.item(from: stored.item) else { return nil }
    let recommended: [Item]? =
      if stored.detail.isEmpty { nil } else { CacheCoding.detail(from: stored.detail)?.similar }
    self.init(item: item, rating: RatingScale.clamped(stored.rating), recommended: recommended ?? [])
  }
}
