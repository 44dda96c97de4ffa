import Catalog
import Formats
import Platform
import Settings

/// Finds what could be imported: the files whose paths start as typed or, before any typing, the exports that lie in the
/// downloads folder.
struct PathsJob: Job {
  struct Offer: Equatable, Sendable {
    /// As it would be typed. A folder's ends with a slash.
    let text: String
    /// From the root.
    let path: String
    let isFolder: Bool
    let source: ExportSource?
    let modified: Date
  }

  struct Answer: Sendable {
    let typed: String
    /// What was typed, from the root.
    var path: String = ""
    /// What is there, if anything.
    var facts: FileFacts?
    /// Where the offers are, as it would be typed.
    var folder: String = ""
    var offers: [Offer] = []
  }

  /// Looking at a file costs a trip to its disk.
  private static let mostNames: Int = 2000

  let typed: String

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    // A mount that does not answer holds up only this thread. The work itself cannot fail.
    let found: Answer? = try? await Threads.run { _ in look(with: backend) }
    return found ?? Answer(typed: typed)
  }

  /// A file that is dropped on a terminal comes in quotes, with backslashes or as a URL.
  private static func unquoted(_ text: String) -> String {
    if text.hasPrefix("file://"), let url = URL(string: text) { return url.path(percentEncoded: false) }
    let isQuoted: Bool = text.count >= 2 && text.first == text.last && ["'", "\""].contains(text.prefix(1))
    guard isQuoted else { return text.replacing("\\", with: "") }
    return String(text.dropFirst().dropLast()).replacing("'\\''", with: "'")
  }

  private func look(with backend: Backend) -> Answer {
    var answer = Answer(typed: typed)
    guard !typed.trimmed.isEmpty else {
      answer.folder = UserFolder.downloads.path(environment: backend.environment) + "/"
      let exports: [Offer] = offers(in: answer.folder, at: backend.path(typed: answer.folder)) { _ in true }.filter {
        $0.source != nil
      }
      answer.offers = exports.sorted { $0.modified > $1.modified }
      return answer
    }
    let text: String = if Files.exists(backend.path(typed: typed)) { typed } else { Self.unquoted(typed.trimmed) }
    answer.path = backend.path(typed: text)
    answer.facts = FileFacts(answer.path)
    answer.folder = if text == "~" { "~/" } else { text.lastIndex(of: "/").map { String(text[...$0]) } ?? "" }
    let start: String = text.dropFirst(answer.folder.count).lowercased()
    answer.offers = offers(in: answer.folder, at: backend.path(typed: answer.folder)) { name in
      name.lowercased().hasPrefix(start) && (!start.isEmpty || !name.hasPrefix("."))
    }
    return answer
  }

  /// From A to Z.
  private func offers(in folder: String, at place: String, where fits: (String) -> Bool) -> [Offer] {
    let names: [String] = Files.names(in: place).filter(fits).sorted { $0.lowercased() < $1.lowercased() }
    return names.prefix(Self.mostNames).compactMap { name in
      let path: String = name.absolutePath(from: place)
      guard let facts = FileFacts(path), facts.isFolder || facts.isRegular else { return nil }
      return Offer(
        text: folder + name + (facts.isFolder ? "/" : ""), path: path, isFolder: facts.isFolder,
        source: ExportSource.likely(for: path, isFolder: facts.isFolder),
        modified: Date(timeIntervalSince1970: TimeInterval(facts.modified) / 1e9))
    }
  }
}
