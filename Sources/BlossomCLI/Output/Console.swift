import Library
import Platform

/// Results go to standard output, and everything else to standard error.
enum Console {
  static func print(_ text: String) throws(SystemError) {
    try StandardStream.output.write(Bytes(text.utf8) + [0x0A])
  }

  static func print(_ receipt: Receipt) throws(SystemError) {
    try print(receipt.summary.singleLine)
    if let warning = receipt.warning { warn(warning) }
  }

  /// Prints what a change did, or fails with why it was refused.
  static func conclude(_ receipt: Receipt) throws {
    if receipt.refusal?.isFault == true { throw Failure(receipt.summary) }
    try print(receipt)
  }

  /// One line for each of the first faults among `total` ids.
  static func report(_ faults: [String], of total: Int, advice: String? = nil) -> String {
    let limit: Int = 20
    var lines: [String] = Array(faults.prefix(limit))
    if faults.count > limit { lines.append("The same goes for \(faults.count - limit) more.") }
    guard total > 1 else { return (lines + [advice].compactMap(\.self)).joined(separator: " ") }
    return (lines + ["Nothing was changed.", advice].compactMap(\.self)).joined(separator: "\n")
  }

  static func warn(_ text: String) { show("blossom: \(text.paragraphs)\n") }

  /// For prompts and progress.
  static func show(_ text: String) { try? StandardStream.error.write(Bytes(text.utf8)) }

  /// Whether there is someone to ask.
  static var isInteractive: Bool { StandardStream.input.isTerminal && StandardStream.error.isTerminal }

  /// Asks a question to which anything but yes means no.
  static func confirm(_ question: String) -> Bool {
    show("\(question) [y/N] ")
    return ["y", "yes"].contains(readLine()?.trimmed.lowercased())
  }
}
