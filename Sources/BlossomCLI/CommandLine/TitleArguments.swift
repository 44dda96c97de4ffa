import Catalog
import Platform

/// What a command is given for a title.
enum TitleArgument: Hashable {
  case id(TypedID)
  case tvdb(key: String)
  case name(String)

  /// Nil for what is meant as an id or a link and is none, which must not be searched for as a name.
  init?(_ typed: String) {
    let text: String = typed.trimmed
    let parts: [Substring] = text.split(separator: ":", omittingEmptySubsequences: false)
    if let id = TypedID(text) {
      self = .id(id)
    } else if parts.count == 3, parts[0] == "tvdb", parts[1] == "tv", UInt32(parts[2]) != nil {
      self = .tvdb(key: String(parts[2]))
    } else {
      let looksLikeID = parts.count > 2 || ItemID.Source(rawValue: String(parts[0])) != nil && parts.count == 2
      let isWord = !text.contains(" ") && (looksLikeID || text.contains("://"))
      guard !text.isEmpty, !isWord, text.count <= Limits.queryLength else { return nil }
      self = .name(text)
    }
  }

  var isName: Bool {
    if case .name = self { true } else { false }
  }
}

extension Invocation {
  /// The command's titles, each once, with the ids on standard input in the place of `-`.
  func titleArguments() throws -> [TitleArgument] {
    var given: [(word: String, title: TitleArgument?)] = []
    for word in wordsWithNamesJoined {
      guard word == "-" else {
        given.append((word, TitleArgument(word)))
        continue
      }
      // A stray word in a pipe is no name.
      for word in Self.wordsOnStandardInput() {
        given.append((word, TitleArgument(word).flatMap { $0.isName ? nil : $0 }))
      }
    }
    guard !given.isEmpty else { throw Failure("Standard input holds no ids, so nothing was done.") }
    let faults: [String] = given.filter { $0.title == nil }.map {
      "\"\(String($0.word.prefix(200)).singleLine)\" is not an id."
    }
    guard faults.isEmpty else {
      let advice: String = "Ids look like tmdb:movie:603 or tt0133093; list and search print them."
      throw UsageError(faultReport(faults, of: given.count, advice: advice))
    }
    return given.compactMap(\.title).uniqued(by: \.self)
  }

  /// `add ted lasso` means one show. Whoever quotes a name, or gives an id, is giving one title in each argument.
  private var wordsWithNamesJoined: [String] {
    let areBareWords = argumentWords.allSatisfy { $0 != "-" && !$0.contains(" ") && TitleArgument($0)?.isName == true }
    return if areBareWords { [argument] } else { argumentWords }
  }

  /// Of a line with tabs, as `list` and `search` print it, only the first field counts.
  private static func wordsOnStandardInput() -> [String] {
    var words: [String] = []
    while let line = readLine() {
      let field: Substring = line.trimmingPrefix("\u{FEFF}").drop(while: \.isWhitespace).prefix { $0 != "\t" }
      words += field.split(whereSeparator: \.isWhitespace).map(String.init)
    }
    return words
  }
}
