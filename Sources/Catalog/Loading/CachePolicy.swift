import Platform

/// How long an answer stands in for asking again.
enum CachePolicy: Sendable {
  /// Within this run only. The copy on disk serves the first paint and outages.
  case inMemory(minutes: Double)
  /// Across runs too, for services with a quota or a wish for little traffic.
  case onDisk(hours: Double)

  var seconds: TimeInterval {
    switch self {
    case .inMemory(let minutes): minutes * 60
    case .onDisk(let hours): hours * 3600
    }
  }

  /// How long the copy on disk stands in for asking again.
  var secondsOnDisk: TimeInterval { if case .onDisk = self { seconds } else { 0 } }
}
