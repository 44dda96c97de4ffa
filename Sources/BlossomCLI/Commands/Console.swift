import Library
import Platform

/// Results go to standard output, and everything else to standard error.
enum Console {
  static func print(_ text: String) throws(SystemError) {
    try StandardStream.output.write(Bytes(text.utf8) + [0x0A])
  }

  static func print(_ receipt: Receipt) throws(SystemError) {
    try print(receipt.summary)
    if let warning = receipt.warning { warn(warning) }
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
