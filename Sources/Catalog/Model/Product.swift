package enum Product {
  /// The changelog's first heading names it too, and a test compares them.
  package static let version: String = "3.0.0"
}
