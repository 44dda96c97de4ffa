import Library
import Platform

/// The files of a ZIP or a folder.
struct FileBundle {
  struct Member {
    let path: String
    var contents: Bytes
  }

  static let fileLimit: Int = 20_000
  private static let textEndings: [String] = [".csv", ".tsv", ".json", ".txt", ".md", ".org"]
  /// Letterboxd keeps what the user removed in these.
  private static let unreadFolders: Set<String> = ["deleted", "orphaned"]
  /// Trakt's files of personal details.
  private static let unreadPrefixes: [String] = ["user-", "network-"]

  /// Those that may hold titles.
  var members: [Member] = []
  /// The others, which are never opened.
  var unreadPaths: [String] = []

  /// Takes note of a file, and says whether its contents are wanted.
  mutating func admit(_ path: String) -> Bool {
    let parts: [String] = path.lowercased().pathSteps.map(String.init)
    guard let name = parts.last, !path.hasSuffix("/"), !name.hasPrefix("."), !parts.contains("__macosx") else {
      return false
    }
    let isText = Self.textEndings.contains(where: name.hasSuffix)
    if Workbook.isPart(path.lowercased()) { return true }
    let isPersonal = name.hasSuffix(".json") && Self.unreadPrefixes.contains(where: name.hasPrefix)
    if isText && !isPersonal && Self.unreadFolders.isDisjoint(with: parts) { return true }
    unreadPaths.append(path)
    return false
  }

  /// A ZIP and its unpacked folder list their files in different orders. Page 2 goes before page 10.
  mutating func sort() {
    members.sort { ($0.path.utf8.count, $0.path) < ($1.path.utf8.count, $1.path) }
  }
}

extension FileBundle {
  init(folder: String) throws(FileError) {
    let listing: (paths: [String], isWhole: Bool)
    do { listing = try Files.paths(under: folder, limit: Self.fileLimit) } catch {
      throw .cannotRead(path: folder, error)
    }
    guard listing.isWhole else { throw .tooManyFiles }
    var room: Int = ImportBatch.sizeLimit
    for path in listing.paths where admit(path) {
      do { members.append(Member(path: path, contents: try Files.read(folder + "/" + path, limit: room))) } catch {
        throw FileError(reading: folder + "/" + path, error)
      }
      room -= members.last?.contents.count ?? 0
    }
  }
}
