import Catalog
import Library
import Platform
import Settings

/// Results go to standard output, and everything else to standard error.
enum Console {
  static func print(_ text: String) throws(SystemError) {
    try StandardStream.output.write(Bytes(text.utf8) + [0x0A])
  }

  static func print(json value: some Encodable) throws { try print(ItemReport.json(value)) }

  static func print(_ receipt: Receipt) throws(SystemError) {
    try print(receipt.summary.singleLine)
    if let warning = receipt.warning { warn(warning) }
  }

  /// Prints what a change did, or fails with why it was refused.
  static func conclude(_ receipt: Receipt) throws {
    if receipt.refusal?.isFault == true { throw Failure(receipt.summary) }
    try print(receipt)
  }

  static func warn(_ text: String) { show("blossom: \(text.paragraphs)\n") }

  /// Says how many titles a filter could not judge, if there are any.
  static func warn(unknown count: Int, to terms: FilterTerms) {
    if let remark = Words.unknown(count, to: terms) { warn(remark + ".") }
  }

  /// Names the command that links a title which has just been saved to an imported one that looks like it.
  static func offerToLink(_ imported: Item?, to saved: [FoundItem]) {
    guard let imported, saved.count == 1, let item = saved.first?.item else { return }
    warn("If this is your imported \(imported.nameAndYear.quoted), link them: blossom match \(imported.id) \(item.id)")
  }

  /// For prompts and progress.
  static func show(_ text: String) { try? StandardStream.error.write(Bytes(text.utf8)) }

  /// Whether there is someone to ask.
  static var isInteractive: Bool { StandardStream.input.isTerminal && StandardStream.error.isTerminal }

  /// The choice that was typed as its number in a list that counts from 1.
  static func choice(numbered typed: String, among choices: [String]) -> String? {
    guard let number = Int(typed), number > 0 else { return nil }
    return choices[safe: number - 1]
  }

  /// Asks a question to which anything but yes means no.
  static func confirm(_ question: String) -> Bool {
    show("\(question) [y/N] ")
    return ["y", "yes"].contains(readLine()?.trimmed.lowercased())
  }
}
