import Catalog
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

/// Compares whole screens with the text in Screens/. After a change that is meant, run with `RECORD_SCREENS=1`.
@MainActor struct WholeScreenTests {
  private nonisolated static let scenes: [String: [Key]] = [
    "home": [.right], "upcoming": ["2", .down], "search": ["3", "a", "m", .enter], "detail": [.enter],
    "downloads": ["d", .right, "d", "4"], "no-downloads": ["4"], "help": ["?"],
    "up-next": [.down, "+", .up, .up], "episodes": [.down, "+", .enter], "log": ["e"],
    "diary": ["w", .down, "+", "+", "4", "]", "]"], "mine": [.down, "+", "2", "v"],
  ]

  @Test(arguments: scenes.keys.sorted())
  func looksAsRecorded(scene: String) async throws {
    var screens: [String] = []
    for size in [Size(80, 24), Size(40, 10)] {
      let story = try await Story(size)
      for key in Self.scenes[scene] ?? [] { await story.press(key) }
      await story.advance(seconds: 3)
      screens.append(story.text)
    }
    let (path, text) = (
      "\(Files.folder(of: #filePath))/Screens/\(scene).txt", screens.joined(separator: "\n=====\n") + "\n"
    )
    if ProcessInfo.processInfo.environment["RECORD_SCREENS"] != nil { try Files.replace(path, with: Bytes(text.utf8)) }
    #expect(text == String(decoding: try Files.read(path, limit: .max), as: UTF8.self))
  }

  @Test func wideCharactersKeepTheirColumns() async throws {
    let names = ["千と千尋の神隠し", "👨‍👩‍👧 Family 🇳🇿", "Ame\u{301}lie", "Last"]
    let rows = names.enumerated().map { #"{"id":\#($0 + 1),"title":"\#($1)","release_date":"200\#($0)-01-01"}"# }
    let story = try await Story {
      $0.answer("/trending/movie", with: .text(#"{"results":[\#(rows.joined(separator: ","))],"total_pages":1}"#))
    }
    let line = try #require(story.lines.last { $0.hasSuffix("Last") })
    #expect(line.columns == 2 + 3 * 14 + 4)
  }
}
