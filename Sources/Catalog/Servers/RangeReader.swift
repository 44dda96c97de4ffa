import Platform

/// What tells a file on another machine from one that has replaced it.
package struct FileVersion: Equatable, Sendable {
  package let size: Int
  /// Its time or its tag. It may be empty.
  package let stamp: String

  package init(size: Int, stamp: String) {
    self.size = size
    self.stamp = stamp
  }
}

/// Turns the answer to a request for a range into the file's bytes from that offset on.
final class RangeReader {
  /// In bytes. A shorter answer that ignores the range is a message, and no video.
  private static let shortestFile: Int = 1024

  private let offset: Int
  private let begin: (FileVersion) -> Bool
  private let take: (UnsafeRawBufferPointer) -> Bool
  /// Nil until the head has been accepted. A server may ignore the range, and send the file from its start.
  private var toSkip: Int?
  private var discarded: Int = 0

  init(offset: Int, begin: @escaping (FileVersion) -> Bool, take: @escaping (UnsafeRawBufferPointer) -> Bool) {
    self.offset = offset
    self.begin = begin
    self.take = take
  }

  /// Returns whether to go on.
  func read(_ head: CurlStream.Head, _ piece: UnsafeRawBufferPointer) -> Bool {
    if (300..<400).contains(head.status) {
      // libcurl gives a redirect's address only once it has had the body.
      discarded += piece.count
      return discarded < 1 << 20
    }
    if toSkip == nil {
      guard let (start, version) = Self.extent(of: head), start <= offset || head.status == 416 else { return false }
      toSkip = max(0, offset - start)
      guard begin(version), head.status != 416 else { return false }
    }
    let skipped: Int = min(toSkip ?? 0, piece.count)
    toSkip? -= skipped
    return skipped == piece.count || take(UnsafeRawBufferPointer(rebasing: piece[skipped...]))
  }

  /// Whether the answer was the file, even if it had no body.
  func finish(_ head: CurlStream.Head) -> Bool {
    if toSkip == nil { _ = read(head, UnsafeRawBufferPointer(start: nil, count: 0)) }
    return toSkip != nil
  }

  private static func extent(of head: CurlStream.Head) -> (start: Int, version: FileVersion)? {
    let stamp: String = head.fields["etag"] ?? head.fields["last-modified"] ?? ""
    let range: [Substring] = head.fields["content-range"]?.split { !$0.isNumber } ?? []
    let numbers: [Int] = range.compactMap { Int($0) }
    // A network that wants a sign-in answers with a page of its own.
    let type: String = head.fields["content-type"] ?? ""
    if head.status != 416, ["html", "json", "xml"].contains(where: { type.contains($0) }) { return nil }
    switch head.status {
    case 200:
      guard let size = head.fields["content-length"].flatMap({ Int($0) }), size >= shortestFile else { return nil }
      return (0, FileVersion(size: size, stamp: stamp))
    case 206 where numbers.count == 3: return (numbers[0], FileVersion(size: numbers[2], stamp: stamp))
    case 416 where numbers.count == 1 && numbers[0] > 0:
      return (numbers[0], FileVersion(size: numbers[0], stamp: stamp))
    default: return nil
    }
  }
}
