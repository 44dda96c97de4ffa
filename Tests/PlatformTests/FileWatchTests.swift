import Platform
import TestSupport
import Testing

/// A class, so that the folder lasts until the test ends.
final class FileWatchTests: Sendable {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  private func expectNews(from changes: AsyncStream<Void>, after change: () throws -> Void) async throws {
    let hasNews = Locked(false)
    let listening = Task {
      for await _ in changes { hasNews.withLock { $0 = true } }
    }
    defer { listening.cancel() }
    try change()
    try await waitUntil("the watch tells of it") { hasNews.withLock { $0 } }
  }

  @Test func anAnnouncementIsHeard() async throws {
    let path = try folder.write("", to: "file")
    try await expectNews(from: FileWatch.changes(of: path)) { FileWatch.announce(path) }
  }

  @Test func aDeletionIsHeard() async throws {
    let path = try folder.write("", to: "file")
    try await expectNews(from: FileWatch.changes(of: path)) { try Files.removeFile(path) }
  }

  @Test func theFileAndItsFoldersMayComeLater() async throws {
    try await expectNews(from: FileWatch.changes(of: folder["a/b/file"])) { try folder.write("", to: "a/b/file") }
  }

  @Test func aPlainlyWrittenFileArrives() async throws {
    try await expectNews(from: FileWatch.arrivals(in: folder.path, endingIn: ".batch")) {
      try Files.makeNewFile(folder["one.batch"])
    }
  }
}
