import Glibc
import Platform
import TestSupport
import Testing

/// A class, so that the folder lasts until the test ends.
final class FilesTests: Sendable {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  @Test func readingStopsAtTheLimit() throws {
    let path = try folder.write("12345", to: "file")
    #expect(try Files.read(path, limit: 5).count == 5)
    #expect(throws: SystemError.fileTooLarge) { try Files.read(path, limit: 4) }
    // A device gives no size beforehand.
    #expect(throws: SystemError.fileTooLarge) { try Files.read("/dev/zero", limit: 100_000) }
  }

  @Test func replacingMakesFoldersAndAPrivateFile() throws {
    try Files.replace(folder["a/b/file"], with: Bytes("new".utf8))
    #expect(folder.read("a/b/file") == "new")
    #expect(!Files.isReadableByOthers(folder["a/b/file"]))
    #expect(Files.names(in: folder["a/b"]) == ["file"])
  }

  @Test func aFailedReplacementLeavesNoDraft() throws {
    try Files.makeFolder(folder["taken"])
    #expect(throws: SystemError.isAFolder) { try Files.replace(self.folder["taken"], with: [1]) }
    #expect(Files.names(in: folder.path) == ["taken"])
  }

  @Test func rewritingKeepsALinkAndTheMode() throws {
    chmod(try folder.write("old", to: "real"), 0o644)
    symlink(folder["real"], folder["link"])
    try Files.rewrite(folder["link"], with: Bytes("new".utf8))
    #expect(folder.read("real") == "new")
    #expect(Files.isReadableByOthers(folder["real"]))
  }

  @Test func publishingMakesNoFolder() {
    #expect(throws: SystemError.noSuchFile) { try Files.publish([1], as: self.folder["unmounted/file"]) }
  }

  @Test func aWalkPassesOverHiddenNamesAndLinksToFolders() throws {
    for name in ["a", "inner/b", ".hidden/c"] { try folder.write("", to: name) }
    symlink(folder.path, folder["inner/circle"])
    let found = try Files.paths(under: folder.path, limit: 100)
    #expect(found.paths.sorted() == ["a", "inner/b"])
    #expect(found.isWhole)
    #expect(try !Files.paths(under: folder.path, limit: 2).isWhole)
  }

  @Test func theWayUpFromAPathEnds() {
    #expect(Files.pathsUp(from: "/a/b") == ["/a/b", "/a", "/"])
    #expect(Files.pathsUp(from: "a/b") == ["a/b", "a", "."])
  }

  @Test func aDanglingLinkIsFoundAboveAPath() {
    symlink(folder["gone"], folder["link"])
    #expect(Files.danglingLink(in: folder["link/inner/file"]) == folder["link"])
    #expect(Files.danglingLink(in: folder["plain/file"]) == nil)
  }

  @Test func aLockKeepsOthersOutUntilItIsReleased() throws {
    let lock = try FileLock(folder["lock"])
    #expect(throws: SystemError.wouldBlock) { try FileLock(self.folder["lock"]) }
    lock.release()
    try FileLock(folder["lock"]).release()
  }

  @Test func aStampChangesWhenAFileIsReplacedByItsLike() throws {
    #expect(try FileStamp(folder["file"]) == nil)
    let stamp = try FileStamp(folder.write("same", to: "file"))
    #expect(try FileStamp(folder["file"]) == stamp)
    #expect(try FileStamp(folder.write("same", to: "file")) != stamp)
  }

  @Test func twoAppendersDoNotOverwriteEachOther() throws {
    let first = try AppendOnlyFile(path: folder["log"])
    let second = try AppendOnlyFile(path: folder["log"])
    try first.append(Bytes("a".utf8))
    try second.append(Bytes("b".utf8))
    try first.append(Bytes("c".utf8))
    #expect(folder.read("log") == "abc")
  }
}
