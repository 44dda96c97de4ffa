import Catalog
import Library
import Platform

/// Most files that have lost their end still give their whole length, and so never reach 90%. These are the others,
/// for which a player shows the length that is left.
extension VideoFiles {
  /// These do not say how long they are.
  fileprivate static let streams: Set<String> = ["ts", "m2ts", "mts", "mpg", "mpeg", "m2v", "vob", "ogm", "ogv", "wtv"]

  /// An AVI says how many bytes it should have. A file that can't be read proves nothing.
  static func isCutShort(_ video: Video, keeper: FileKeeper) async -> Bool {
    guard video.place != .here else { return isCutShort(at: video.path) }
    guard ["avi", "divx", "xvid"].contains(ending(of: video.path)), let file = try? RemoteFile(video, keeper: keeper)
    else { return false }
    let verdict: Bool? = try? await Threads.run { isWanted in
      isCutShort { try? file.peek(at: $0, count: 8, while: isWanted) }
    }
    return verdict ?? false
  }

  static func isCutShort(at path: String) -> Bool {
    guard let size = FileFacts(path)?.size else { return false }
    return isCutShort { offset in (try? Files.read(path, at: offset, count: 8)).map { ($0, size) } }
  }

  private static func isCutShort(reading read: (_ offset: Int) -> (header: Bytes, size: Int)?) -> Bool {
    var end = 0
    var size = 0
    // A large one is several chunks.
    while end <= size, let found = read(end), found.header.count == 8, found.header.starts(with: "RIFF".utf8) {
      let length: Int = found.header.suffix(4).reversed().reduce(0) { $0 << 8 | Int($1) }
      end += 8 + length + length % 2
      size = found.size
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
