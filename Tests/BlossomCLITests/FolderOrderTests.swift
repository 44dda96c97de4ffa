import Platform
import Testing

/// Holds the source to the order that the guide to the code gives.
struct FolderOrderTests {
  let root = Files.folder(of: Files.folder(of: Files.folder(of: #filePath)))

  private func lines(of path: String) throws -> [Substring] {
    String(decoding: try Files.read("\(root)/\(path)", limit: 1 << 20), as: UTF8.self).split(separator: "\n")
  }

  /// Without comments, text in quotes and members, which may be spelled like a type.
  private func names(in line: Substring) -> [Substring] {
    let code = line.split(separator: "//", omittingEmptySubsequences: false)[0]
    let unquoted = code.split(separator: "\"", omittingEmptySubsequences: false).enumerated()
      .filter { $0.offset.isMultiple(of: 2) }.map(\.element)
    return unquoted.flatMap { $0.split { !$0.isLetter && !$0.isNumber && $0 != "." } }.map { $0.prefix { $0 != "." } }
  }

  @Test(arguments: ["Library", "BlossomTUI"])
  func aFolderNamesOnlyTheTypesOfThoseBeforeIt(target: String) throws {
    let table = try lines(of: "docs/code.md").drop { !$0.hasPrefix("| In `\(target)`") }.dropFirst(2)
    let order = table.prefix { $0.hasPrefix("| `") }.map { $0.split(separator: "`")[1] }
    let keywords: Set<Substring> = ["struct", "class", "enum", "actor", "protocol", "typealias"]
    var homes: [Substring: Int] = [:]
    var uses: [(path: String, place: Int, names: Set<Substring>)] = []
    for path in try Files.paths(under: "\(root)/Sources/\(target)", limit: 1000).paths {
      let place = try #require(order.firstIndex(of: path.prefix { $0 != "/" }), "The guide lacks the folder of \(path)")
      var used: Set<Substring> = []
      var declared: Set<Substring> = []
      for line in try lines(of: "Sources/\(target)/\(path)") {
        let words = names(in: line)
        used.formUnion(words)
        guard let name = words.drop(while: { !keywords.contains($0) }).dropFirst().first else { continue }
        declared.insert(name)
        if line.first != " " { homes[name] = place }
      }
      uses.append((path, place, used.subtracting(declared)))
    }
    #expect(homes.count > 100)
    for use in uses { #expect(use.names.filter { homes[$0] ?? 0 > use.place } == [], "\(use.path)") }
  }
}
