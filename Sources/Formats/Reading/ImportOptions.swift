import Platform

/// What the user can say about a file that it does not say itself.
package struct ImportOptions: Equatable, Sendable {
  /// Whose viewings to take from a file that has several people's.
  package var profile: String?
  /// As `--columns` takes it, such as `title=Filmname,year=Jahr`.
  package var columns: String?
  /// Of every file that has no byte-order mark.
  package var encoding: TextEncoding

  package init(profile: String? = nil, columns: String? = nil, encoding: TextEncoding = .utf8) {
    self.profile = profile
    self.columns = columns
    self.encoding = encoding
  }
}
