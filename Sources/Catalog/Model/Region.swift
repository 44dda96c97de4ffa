/// A country that TMDB knows the streaming services of.
package struct Region: Equatable, Sendable {
  package let code: String
  package let name: String

  package init(code: String, name: String) {
    self.code = code
    self.name = name
  }
}
