import Platform

/// Sorts the files of a ZIP or a folder into a service's export, the user's own lists, and the rest.
extension FileParser {
  /// Beside other files, only one with such a word in its name is taken for a list of the user's own.
  private static let listWords: Set<Substring> = ["diary", "watched", "ratings", "watchlist", "list"]

  func read(_ bundle: consuming FileBundle) throws(FileError) {
    bundle.sort()
    log.report.unusedFiles = bundle.unreadPaths.map(\.singleLine)
    var parts: [ExportPart] = []
    var others: [FileBundle.Member] = []
    for found in bundle.members {
      log.member = found.path.singleLine
      if let part = try exportPart(in: found) {
        parts.append(part)
      } else {
        others.append(found)
      }
    }
    try readKnown(parts)
    if options.columns != nil && !parts.isEmpty {
      log.note("--columns was not used for the service's own files. To use it on one, import that file alone.")
    }
    // The other services' exports have files of every name, such as Netflix's Ratings.csv.
    let mayHoldOwnLists = parts.allSatisfy { $0.format == .letterboxd || $0.format == .imdb }
    var isAnyRead = !parts.isEmpty
    for found in others {
      guard bundle.members.count == 1 || mayHoldOwnLists && Self.isNamedAsList(found.path) else {
        log.report.unusedFiles.append(found.path.singleLine)
        continue
      }
      log.member = found.path.singleLine
      try readText(found.contents, named: found.path)
      isAnyRead = true
    }
    guard isAnyRead else { throw .noListsInArchive }
    log.member = nil
    log.report.unusedFiles.sort()
  }

  /// A file that is not text stops the import only if it is one that the import needs.
  private func exportPart(in found: FileBundle.Member) throws(FileError) -> ExportPart? {
    let text: Bytes
    do { text = try decode(found.contents) } catch {
      guard ExportPart(found.contents, path: found.path, member: log.member) == nil else { throw error }
      return nil
    }
    return ExportPart(text, path: found.path, member: log.member)
  }

  private static func isNamedAsList(_ path: String) -> Bool {
    let parts: [Substring] = path.lowercased().pathSteps
    guard let name = parts.last, name.hasSuffix(".csv"), !parts.contains("likes") else { return false }
    return !listWords.isDisjoint(with: name.split { !$0.isLetter })
  }
}
