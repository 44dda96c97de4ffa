package enum Product {
  package static let version: String = "1.0.0"
}
