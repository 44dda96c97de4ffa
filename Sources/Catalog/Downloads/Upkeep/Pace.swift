/// Adds up the wait that keeps a run of requests within the services' limits.
struct Pace {
  private var owed: Duration = .zero
  /// Until TMDB has answered, titles may be coming from TVmaze, which allows 20 calls in 10 seconds.
  private var titlesComeFromTMDB: Bool = false

  mutating func count(_ kind: Kind, answeredBy source: ItemID.Source?) {
    if let source, kind.isTitle { titlesComeFromTMDB = source == .tmdb }
    switch kind {
    case .photo: owed += .seconds(18)  // Pexels: 200 an hour.
    case .song: owed += .seconds(3)  // iTunes: 20 a minute.
    case .video: owed += .seconds(1)
    default: owed += .milliseconds(titlesComeFromTMDB ? 50 : 600)
    }
  }

  mutating func countPicture() { owed += .milliseconds(50) }

  /// The wait that is owed, which the caller must now keep.
  mutating func settle() -> Duration {
    defer { owed = .zero }
    return owed
  }
}
