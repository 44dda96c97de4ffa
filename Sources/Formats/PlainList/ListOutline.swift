import Library
import Platform

/// The lines of a list that may say something of a title: no rules, front matter, comments or code.
struct ListOutline {
  private(set) var lines: [ListLine] = []
  /// The first line of each block of code.
  private(set) var codeBlocks: [Int] = []
  /// Markdown's `[label]: address` lines, by their label in lower case.
  private(set) var references: [String: String] = [:]
  let isOrg: Bool
  /// It is Markdown or org by its name, or org by its lines.
  let isDocument: Bool
  private var numbering: ListLine.Numbering = .init()
  private var isAfterGap: Bool = true

  init(_ text: Bytes, named name: String) throws(FileError) {
    var source: [SourceLine] = try Self.split(text)
    isOrg = name.hasSuffix(".org") || source.contains(where: Self.isOrgLine)
    isDocument = isOrg || name.hasSuffix(".md") || name.hasSuffix(".markdown")
    source.removeFirst(Self.lengthOfFrontMatter(in: source))
    numbering.isBare = Self.hasBareNumbers(source)
    try read(source, includingCode: false)
    // A list that was copied out of a chat or a web page is often all inside one fence.
    let hasTitles = lines.contains { $0.role != .heading && !$0.text.hasSuffix(":") }
    guard !codeBlocks.isEmpty, !hasTitles else { return }
    lines = []
    codeBlocks = []
    try read(source, includingCode: true)
  }

  var hasTables: Bool { lines.contains { $0.role == .tableRow } }

  /// Most of its titles have a bullet or the like, so a line without one may well be prose.
  var isMostlyMarked: Bool {
    let marked: Int = lines.count { [.item, .headline, .tableRow].contains($0.role) }
    return marked > 0 && marked >= lines.count { $0.role == .plain }
  }

  var hasMarkup: Bool { isDocument || isMostlyMarked }

  private struct SourceLine {
    let number: Int
    let indent: Int
    let text: String
  }

  /// Leaves out blank lines, which show as gaps in the numbers.
  private static func split(_ text: Bytes) throws(FileError) -> [SourceLine] {
    var lines: [SourceLine] = []
    var rest: ArraySlice<UInt8> = text[...]
    var number = 0
    while !rest.isEmpty {
      let raw: ArraySlice<UInt8> = rest.prefix { $0 != 0x0A && $0 != 0x0D }
      rest = rest.dropFirst(raw.count)
      rest = rest.dropFirst(rest.starts(with: [0x0D, 0x0A]) ? 2 : 1)
      number += 1
      let margin: ArraySlice<UInt8> = raw.prefix { $0 == 0x20 || $0 == 0x09 }
      let line: String = tidy(raw.dropFirst(margin.count).prefix(1 << 16))
      guard !line.isEmpty else { continue }
      // Notes and headings are lines too, so a list within the limit can have more lines than that.
      guard lines.count < 2 * ImportBatch.rowLimit else { throw .tooManyRows }
      lines.append(SourceLine(number: number, indent: margin.count + 3 * margin.count { $0 == 0x09 }, text: line))
    }
    return lines
  }

  /// A spreadsheet pads lines with empty cells. A tab between words parts them as a semicolon does.
  private static func tidy(_ raw: ArraySlice<UInt8>) -> String {
    var bytes: ArraySlice<UInt8> = raw.drop { ";, ".utf8.contains($0) }
    while let last = bytes.last, ";, \t".utf8.contains(last) { bytes.removeLast() }
    let line = String(decoding: bytes, as: UTF8.self)
    guard bytes.contains(0x09) else { return line.tidied }
    var parts: [String] = line.split(separator: "\t").map { String($0).tidied }.filter { !$0.isEmpty }
    // A word processor puts a tab after a bullet or a number.
    if parts.count > 1, !parts[0].contains(where: \.isLetter), parts[0].last?.isNumber == false {
      parts[1] = parts[0] + " " + parts[1]
      parts.removeFirst()
    }
    return parts.joined(separator: "; ")
  }

  private static func isOrgLine(_ line: SourceLine) -> Bool {
    guard line.text.first == "*" || line.text.first == "#" else { return false }
    if line.text.hasPrefix("#+") { return true }
    let isSubheading = line.text.hasPrefix("** ") && !line.text.hasSuffix("*")
    return isSubheading || line.text.hasPrefix("* TODO ") || line.text.hasPrefix("* DONE ")
  }

  /// One line such as `2 Days in Paris` is a film, but three in a row that count up from 1 are numbered.
  private static func hasBareNumbers(_ source: [SourceLine]) -> Bool {
    let start: ArraySlice<SourceLine> = source.drop { !$0.text.hasPrefix("1 ") }.prefix(3)
    return start.count == 3 && zip(1..., start).allSatisfy { $1.text.hasPrefix("\($0) ") }
  }

  /// Between two rules there may also be films, which unlike settings are not `key: value`.
  private static func lengthOfFrontMatter(in source: [SourceLine]) -> Int {
    guard let fence = source.first?.text, fence == "---" || fence == "+++",
      let end = source.dropFirst().firstIndex(where: { $0.text == fence || $0.text == "..." }),
      let setting = source[1..<end].first(where: { !$0.text.hasPrefix("#") })?.text
    else { return 0 }
    let key = String(setting.prefix { $0 != ":" && $0 != "=" })
    let isUsual: Bool = ["title", "tags", "date", "created", "author", "aliases"].contains(key.wordKey)
    guard key.count < setting.count, isUsual || key == key.lowercased() else { return 0 }
    return end + 1
  }

  private mutating func read(_ source: [SourceLine], includingCode: Bool) throws(FileError) {
    var closer: String?
    var previous = -1
    for (index, line) in source.enumerated() {
      if line.number > previous + 1 { isAfterGap = true }
      previous = line.number
      if let awaited = closer {
        if line.text.lowercased().contains(awaited) { closer = nil }
      } else if let fence = ["```", "~~~"].first(where: line.text.hasPrefix) {
        guard !includingCode else { continue }
        closer = fence
        codeBlocks.append(line.number)
      } else if isOrg, ["#+begin_src", "#+begin_example"].contains(where: line.text.lowercased().hasPrefix) {
        closer = "#+end_"
        codeBlocks.append(line.number)
      } else if let end = Self.endOfHiddenBlock(openedBy: line.text) {
        closer = end
      } else {
        add(line, before: source[safe: index + 1])
      }
    }
    guard lines.count(where: { $0.role == .item || $0.role == .plain }) <= ImportBatch.rowLimit else {
      throw .tooManyRows
    }
  }

  /// A comment, or one of org's drawers.
  private static func endOfHiddenBlock(openedBy line: String) -> String? {
    if line.hasPrefix("<!--") && !line.contains("-->") { return "-->" }
    if line == ":PROPERTIES:" || line == ":LOGBOOK:" { return ":end:" }
    return nil
  }

  private mutating func add(_ source: SourceLine, before next: SourceLine?) {
    let text: String = source.text
    if DrawnTable.isRule(text) { return }
    if text.count >= 3, text.allSatisfy("-=*_~#—─ ".contains) { return addRule(source) }
    let isSetting = text.hasPrefix("#+") || text.hasPrefix("![") || text.hasPrefix("<") && text.hasSuffix(">")
    if isSetting && !text.hasPrefix("<http") { return }
    if takeReference(from: text) { return }
    var line = ListLine(text, number: source.number, indent: source.indent, isOrg: isOrg, numbering: numbering)
    let isInTable = lines.last?.role == .tableRow && !isAfterGap
    let startsTable = next.map { DrawnTable.isRule($0.text) } ?? false
    if text.hasPrefix("|") || (isInTable || startsTable) && text.contains("|") {
      line = ListLine(number: source.number, role: .tableRow, depth: ListLine.bodyDepth, text: text)
    } else if ["CLOSED: ", "SCHEDULED: ", "DEADLINE: "].contains(where: text.hasPrefix) {
      line.role = .aside
    }
    line.followsGap = isAfterGap
    isAfterGap = false
    numbering.last = line.ordinal ?? numbering.last
    if !line.text.isEmpty { lines.append(line) }
  }

  /// Returns whether the line is Markdown's `[label]: address`.
  private mutating func takeReference(from text: String) -> Bool {
    guard text.hasPrefix("[") else { return false }
    let parts: [Substring] = text.dropFirst().split(separator: "]: http", maxSplits: 1)
    guard parts.count == 2 else { return false }
    references[parts[0].lowercased()] = "http" + parts[1].prefix { $0 != " " }
    return true
  }

  /// A line that stands alone above a rule is underlined, and so a heading.
  private mutating func addRule(_ rule: SourceLine) {
    defer { isAfterGap = true }
    guard let last = lines.last, last.role == .plain, last.followsGap, last.number == rule.number - 1,
      rule.text.hasPrefix("=") || rule.text.hasPrefix("-") && !TypedTitle(line: last.text).isSurelyATitle
    else { return }
    lines[lines.count - 1].role = .heading
    lines[lines.count - 1].depth = rule.text.hasPrefix("=") ? 1 : 2
  }
}
