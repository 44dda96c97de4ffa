/// What the user can say about a file that it does not say itself.
package struct ImportOptions: Equatable, Sendable {
  /// Whose viewings to take from a file that has several people's.
  package var profile: String?
  /// As `--columns` takes it, such as `title=Filmname,year=Jahr`.
  package var columns: String?

  package init(profile: String? = nil, columns: String? = nil) {
    self.profile = profile
    self.columns = columns
  }
}
