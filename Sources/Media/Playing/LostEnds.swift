import Catalog
import Library
import Platform

/// Most files that have lost their end still give their whole length, and so never reach 90%. These are the others,
/// for which a player shows the length that is left.
extension VideoFiles {
  /// These do not say how long they are.
  fileprivate static let streams: Set<String> = ["ts", "m2ts", "mts", "mpg", "mpeg", "m2v", "vob", "ogm", "ogv", "wtv"]

  /// An AVI says how many bytes it should have.
  static func isCutShort(at path: String) -> Bool {
    guard let size = FileFacts(path)?.size else { return false }
    var end = 0
    // A file that can't be read proves nothing. A large one is several chunks.
    while let header = try? Files.read(path, at: end, count: 8), header.count == 8, header.starts(with: "RIFF".utf8) {
      let length: Int = header.suffix(4).reversed().reduce(0) { $0 << 8 | Int($1) }
      end += 8 + length + length % 2
    }
    return Double(size) < Sitting.watchedShare * Double(end)
  }
}

extension ShelvedFile {
  /// Whether it is a stream that is not known to be as long as its title. A show's runtime may count the adverts.
  func mayLackItsEnd(length: Double) -> Bool {
    guard VideoFiles.ending(of: video.path).map(VideoFiles.streams.contains) == true else { return false }
    guard let minutes else { return true }
    let share: Double = if copy.episodes.isEmpty { Sitting.watchedShare } else { 0.7 * Double(copy.episodes.count) }
    return length < share * Double(minutes) * 60
  }
}
