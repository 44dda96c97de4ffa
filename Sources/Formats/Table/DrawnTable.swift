import Platform

/// A table of Markdown or org, drawn with `|`.
enum DrawnTable {
  /// Such as `|---|:--:|` or `|----+----|`.
  static func isRule(_ line: String) -> Bool {
    line.utf8.allSatisfy("|-+:= ".utf8.contains) && line.contains("-") && line.contains { $0 == "|" || $0 == "+" }
  }

  static func record(of line: String, number: Int) -> CSVReader.Record {
    var cells: [String] = [""]
    var isEscaped = false
    for character in line.dropFirst(line.hasPrefix("|") ? 1 : 0) {
      if character == "|" && !isEscaped {
        cells.append("")
      } else {
        if character == "|" { cells[cells.count - 1].removeLast() }
        cells[cells.count - 1].append(character)
      }
      isEscaped = character == "\\"
    }
    if cells.count > 1 && cells.last == "" { cells.removeLast() }
    return CSVReader.Record(line: number, cells: cells.prefix(256).map { plain($0.tidied) })
  }

  /// Without the emphasis around it.
  private static func plain(_ cell: String) -> String {
    for mark in ["**", "__", "`"] where cell.hasPrefix(mark) && cell.hasSuffix(mark) {
      let inner = String(cell.dropFirst(mark.count).dropLast(mark.count))
      if inner.contains(where: { $0.isLetter || $0.isNumber }) { return inner }
    }
    return cell
  }
}
