import Platform

/// Folders on a machine that ssh reaches, listed there in one go. It is for one thread, which it blocks.
final class HostTree: FileTree {
  private static let kindBits: Int = 0o170000
  /// With any other complaint, `find` may have missed files that are there.
  private static let harmless: [String] = ["loop", "Too many levels", "Permission denied", "No such file", "cycle"]

  private let host: SSHHost
  private var folders: [String: FolderContents] = [:]
  private var forbidden: Set<String> = []
  private var infoSizes: [String: Int] = [:]
  private var infoFiles: [String: Bytes] = [:]
  /// The `.nfo` files that were asked for before they had been fetched.
  private(set) var wanted: Set<String> = []
  private(set) var problems: [String] = []

  init(of roots: [String], on host: SSHHost, fileLimit: Int, while isWanted: () -> Bool) throws(RemoteFailure) {
    self.host = host
    for root in roots { try list(root, fileLimit: fileLimit, while: isWanted) }
  }

  func contents(of folder: String) throws(SystemError) -> FolderContents {
    guard !forbidden.contains(folder) else { throw .forbidden }
    guard let contents = folders[folder] else { throw .noSuchFile }
    return contents
  }

  /// A root with nothing in it counts as unmounted anyway.
  func device(above folder: String) -> UInt64? { folders[folder]?.identity.device }

  func read(_ given: String, limit: Int) throws(SystemError) -> Bytes? {
    var path: String = given
    if Files.folder(of: given).fileName == ".." {
      path = (0..<3).reduce(given) { path, _ in Files.folder(of: path) } + "/" + given.fileName
    }
    guard let size = infoSizes[path] else { return nil }
    guard size <= limit else { throw .fileTooLarge }
    if infoFiles[path] == nil { wanted.insert(path) }
    return infoFiles[path] ?? []
  }

  func fetchWhatIsWanted(limit: Int, while isWanted: () -> Bool) throws(RemoteFailure) {
    let paths: [String] = wanted.sorted()
    let mark = "end-\(UInt64.random(in: 0 ... .max))"
    let lines: [String] = paths.map { "head -c \(limit) \($0.forShell); printf \(mark)" }
    var pending: Bytes = []
    var done = 0
    _ = try host.run(lines.joined(separator: "\n"), while: isWanted) { piece in
      pending += piece
      while let end = pending.firstRange(of: Bytes(mark.utf8)), done < paths.count {
        infoFiles[paths[done]] = Bytes(pending[..<end.lowerBound])
        pending.removeSubrange(..<end.upperBound)
        done += 1
      }
      return pending.count <= 2 * limit
    }
    guard done == paths.count else { throw RemoteFailure("The connection to \(host.name) was cut.") }
    wanted = []
  }

  /// Each line has a mode in hexadecimal, a device, an inode, a size, a time and a path. GNU's, BusyBox's and BSD's
  /// programs can all print that.
  private static func script(listing root: String) -> String {
    let hidden: [String] = VideoFiles.hiddenFolders.sorted().map { "-o -iname \($0.forShell)" }
    return """
      cd \(root.forShell) || exit \(SSHHost.missing)
      if stat -c %s . >/dev/null 2>&1; then set -- -c '%f %d %i %s %Y %n'; else set -- -f '%Xp %d %i %z %m %N'; fi
      stat -L "$@" . >/dev/null || exit 2
      find -L . -maxdepth \(FolderWalk.depthLimit + 1) \\( -name '.?*' \(hidden.joined(separator: " ")) \\) -prune \\
        -o -name '*\n*' -prune -exec echo break \\; \\
        -o -type l -exec printf 'a000 0 0 0 0 %s\\n' {} + \\
        -o -exec stat -L "$@" {} + \\
        -type d -exec sh -c 'for d; do [ -r "$d" ] && [ -x "$d" ] || printf "0 0 0 0 0 %s\\n" "$d"; done' sh {} +
      echo end
      """
  }

  private func list(_ root: String, fileLimit: Int, while isWanted: () -> Bool) throws(RemoteFailure) {
    var pending: Bytes = []
    var count = 0
    var brokenLinks: [String] = []
    var hasEnded = false
    let ending: SSHHost.Ending = try host.run(Self.script(listing: root), while: isWanted) { piece in
      pending += piece
      guard let last = pending.lastIndex(of: UInt8(ascii: "\n")) else { return pending.count < 1 << 20 }
      for line in pending[..<last].split(separator: UInt8(ascii: "\n")) {
        count += 1
        hasEnded = line.elementsEqual("end".utf8)
        take(line, under: root, brokenLinks: &brokenLinks)
      }
      pending.removeSubrange(...last)
      return count <= fileLimit + 2
    }
    guard count <= fileLimit + 2 else {
      // The walk then refuses it, as it does a folder here.
      return folders[root]?.add(filesOfNoInterest: count) ?? ()
    }
    guard ending.status != SSHHost.missing else { return }
    let complaints: [Substring] = ending.errors.split(separator: "\n").dropFirst(
      ending.errors.utf8.count > 8000 ? 1 : 0
    )
    .filter { ($0.hasPrefix("find:") || $0.hasPrefix("stat:")) && !Self.harmless.contains(where: $0.contains) }
    guard hasEnded, complaints.isEmpty, folders[root] != nil else {
      let said: String = complaints.first.map { ": \(String($0.prefix(200)).singleLine)." } ?? ending.said
      throw RemoteFailure("\(root.singleLine) could not be listed on \(host.name)\(said)")
    }
    for path in brokenLinks { folders[Files.folder(of: path)]?.add(brokenLink: path.fileName) }
  }

  private func take(_ line: ArraySlice<UInt8>, under root: String, brokenLinks: inout [String]) {
    if line.elementsEqual("break".utf8) {
      return problems.append("A name in \(root.singleLine) has a line break, so it was left out. Rename it.")
    }
    let fields: [ArraySlice<UInt8>] = line.split(separator: UInt8(ascii: " "), maxSplits: 5)
    let words: [String] = fields.prefix(5).map { String(decoding: $0, as: UTF8.self) }
    guard fields.count == 6, fields[5].first == UInt8(ascii: "."), let mode = Int(words[0], radix: 16) else { return }
    let path: String = root + String(decoding: fields[5].dropFirst(), as: UTF8.self)
    let isGarbled: Bool = !path.utf8.dropFirst(root.utf8.count).elementsEqual(fields[5].dropFirst())
    let facts = FileFacts(
      mode: mode, device: UInt64(words[1]) ?? 0, inode: UInt64(words[2]) ?? 0, size: Int(words[3]) ?? 0,
      seconds: Int(words[4]) ?? 0)
    switch mode & Self.kindBits {
    case 0: forbidden.insert(path)
    // These come when `find` has gathered enough of them, which may be before their folder.
    case 0o120000: brokenLinks.append(path)
    default:
      if facts.isFolder && !isGarbled { folders[path] = FolderContents(identity: facts.identity) }
      guard path != root else { return }
      let name: String = path.fileName
      folders[Files.folder(of: path)]?.add(name, facts, isGarbled: isGarbled, isWanted: VideoFiles.isOfInterest(name))
      if facts.isRegular && VideoFiles.isInfoFile(name) { infoSizes[path] = facts.size }
    }
  }
}
