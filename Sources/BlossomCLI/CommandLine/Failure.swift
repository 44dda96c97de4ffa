/// The command line was wrong. The exit code is 64.
struct UsageError: Error, Equatable, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}

/// The command could not be done. The exit code is 1.
struct Failure: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}

/// Words what is wrong with some of a command's `total` ids. Of several ids, each of the first faults has a line.
func faultReport(_ faults: [String], of total: Int, advice: String? = nil) -> String {
  let limit: Int = 20
  var sentences = Array(faults.prefix(limit))
  if faults.count > limit { sentences.append("The same goes for \(faults.count - limit) more.") }
  if total > 1 { sentences.append("Nothing was changed.") }
  if let advice { sentences.append(advice) }
  let separator: String = if total > 1 { "\n" } else { " " }
  return sentences.joined(separator: separator)
}
