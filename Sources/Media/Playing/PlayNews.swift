import Catalog
import Library

/// What there is to tell while the user's own files play.
package enum PlayNews: Sendable {
  /// Each new second of a file that the shelf knows.
  case progress(ShelvedFile, position: Int, length: Int)
  case logged(Play, Receipt)
  /// Viewings have followed the correction of their files.
  case moved(Receipt)
  /// It was played to its end, but its file is no known title, or the user must be asked first.
  case waiting(Play)
  /// It came to its end, but too much of it was skipped.
  case skipped(ShelvedFile)
  /// A sentence.
  case trouble(String)
}

extension ShelvedFile {
  package var wordsForSkipping: String { "\(name) is not logged, since too much of it was skipped" }

  /// Such as `Heat` or `Dark S1 E2`.
  package var name: String {
    [item?.name ?? video.path.fileName, copy.label].compactMap(\.self).joined(separator: " ").singleLine
  }
}
