import Platform

/// An opinion as the store has it. Decoding 40 of them takes long enough that it must not hold up the store.
struct StoredOpinion: Sendable {
  let rating: Int
  let item: Bytes
  /// Empty if none are kept.
  let detail: Bytes
}

extension Store {
  /// Of those liked, and again of those disliked.
  private static let mostOpinions: Int = 20

  /// The entries of the latest opinions, by when they were watched or else saved. An index has this order, and the
  /// limit keeps a library with no poor rating from being read through.
  static func latestOpinionsSQL(where condition: String) -> String {
    let rated = """
      SELECT lead, facts, rating, kind FROM listing INDEXED BY listing_by_opinion WHERE rating IS NOT NULL
      ORDER BY coalesce(watched_on, date(added, 'unixepoch')) DESC, created DESC LIMIT 500
      """
    let halves: [String] = ["rating >= \(RatingScale.leastLiked)", "rating <= \(RatingScale.mostDisliked)"].map {
      """
      SELECT * FROM (
        SELECT lead, facts, rating FROM (\(rated)) WHERE \($0) AND kind IN ('movie', 'tv') AND \(condition)
        LIMIT \(mostOpinions))
      """
    }
    return halves.joined(separator: " UNION ALL ")
  }

  func hasLikedTitle() throws -> Bool {
    try database.hasRow(Self.latestOpinionsSQL(where: "rating >= \(RatingScale.leastLiked)"))
  }

  func latestOpinions(withDetails: Bool) throws -> [StoredOpinion] {
    let kept: String = "EXISTS (SELECT 1 FROM \(withDetails ? "details" : "tags") WHERE key = facts)"
    let detail: String = withDetails ? "(SELECT detail FROM details WHERE key = chosen.facts)" : "NULL"
    let sql = """
      SELECT rating, (SELECT item FROM facts WHERE key = chosen.facts), \(detail)
      FROM (\(Self.latestOpinionsSQL(where: kept))) AS chosen
      """
    return try database.all(sql) { StoredOpinion(rating: $0.integer(0), item: $0.bytes(1), detail: $0.bytes(2)) }
  }
}
