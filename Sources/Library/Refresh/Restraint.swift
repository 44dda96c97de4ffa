import Catalog

/// Adds up the wait that keeps a long run of requests from using a service's whole allowance.
struct Restraint {
  private let titleSpacing: Duration
  private var owed: Duration = .zero

  init(titleSpacing: Duration) { self.titleSpacing = titleSpacing }

  mutating func count(_ kind: Kind) {
    switch kind {
    case .photo: owed += .seconds(18)  // Pexels: 200 an hour.
    case .song: owed += .seconds(3)  // iTunes: 20 a minute.
    case .video: owed += .seconds(1)
    default: owed += titleSpacing
    }
  }

  mutating func countPicture() { owed += .milliseconds(50) }

  /// The wait that is owed, which the caller must now keep.
  mutating func settle() -> Duration {
    defer { owed = .zero }
    return owed
  }
}
