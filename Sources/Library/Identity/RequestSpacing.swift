import Catalog

/// Adds up the wait that keeps a long run of requests from using a service's whole allowance.
struct RequestSpacing {
  private static let pictureSpacing: Duration = .milliseconds(50)

  private let lookup: any TitleLookup
  private var owed: Duration = .zero

  init(_ lookup: any TitleLookup) { self.lookup = lookup }

  mutating func count(_ kind: Kind) { owed += lookup.spacing(for: kind) }

  mutating func countPicture() { owed += Self.pictureSpacing }

  /// The wait that is owed, which the caller must now keep.
  mutating func takeWait() -> Duration {
    defer { owed = .zero }
    return owed
  }
}
