import Catalog
import Platform

/// An id as a command takes it: one of Blossom's own, IMDb's bare `tt…`, or a link.
enum TypedID: Hashable, Sendable, CustomStringConvertible {
  case item(ItemID)
  /// It does not say whether it is a film or a show.
  case imdb(String)

  init?(_ typed: String) {
    let text: String = typed.trimmed
    switch Link(text) {
    case .title(let id): self = .item(id)
    case .video(let key): self = .item(ItemID(.youtube, .video, key))
    case .imdb(let key): self = .imdb(key)
    case .playlist: return nil
    case nil:
      if Link.isIMDbID(text.lowercased()) {
        self = .imdb(text.lowercased())
      } else if let id = ItemID(text), Kind.saveable.contains(id.kind) {
        self = .item(id)
      } else {
        return nil
      }
    }
  }

  /// What finds it in the library, where an IMDb id means one title whatever its kind.
  var itemID: ItemID {
    switch self {
    case .item(let id): id
    case .imdb(let key): ItemID(.imdb, .movie, key)
    }
  }

  var description: String {
    switch self {
    case .item(let id): id.description
    case .imdb(let key): key
    }
  }
}

extension Invocation {
  /// The command's ids, each once, with those on standard input in the place of `-`.
  func ids() throws -> [TypedID] {
    var words: [String] = []
    for word in argumentWords {
      if word == "-" {
        words += Self.wordsOnStandardInput()
      } else {
        words.append(word)
      }
    }
    guard !words.isEmpty else { throw Failure("Standard input holds no ids, so nothing was done.") }
    let wrong: [String] = words.filter { TypedID($0) == nil }
    guard wrong.isEmpty else {
      let faults: [String] = wrong.map { "\"\(String($0.prefix(200)).singleLine)\" is not an id." }
      let advice: String = "Ids look like tmdb:movie:603 or tt0133093; list and search print them."
      throw UsageError(faultReport(faults, of: words.count, advice: advice))
    }
    return words.compactMap(TypedID.init).uniqued(by: \.self)
  }

  func onlyID() throws -> TypedID {
    let all: [TypedID] = try ids()
    guard all.count == 1, let only = all.first else {
      throw UsageError("blossom \(command.name) takes one id, and standard input holds \(all.count).")
    }
    return only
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
