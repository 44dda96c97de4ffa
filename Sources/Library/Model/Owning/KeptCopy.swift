import Platform

/// A file that Blossom has copied to this machine from another, or is still to.
package struct KeptCopy: Equatable, Sendable {
  package let key: Int
  /// The key of the video that it is made from.
  package let source: Int
  package let path: String
  /// Such as `Heat` or `Dark S1 E2`.
  package let name: String
  /// What its source was when the copying began. Nil before that.
  package let sourceSize: Int?
  package let sourceStamp: String
  /// Its own time once it is whole, in nanoseconds since 1970.
  package let modified: Int?
  /// The drive that it was written to, by the number that that had then.
  package let device: Int?

  package var isWhole: Bool { modified != nil }

  /// Where it grows. The name is hidden, and no video's.
  package var draftPath: String { "\(Files.folder(of: path))/.\(path.fileName).part" }
}
