import Catalog
import Platform

/// Why a change makes no sense. Throwing one takes back whatever the change had written.
package struct Refusal: Error, Equatable, Sendable, CustomStringConvertible {
  package let description: String
  /// The change may work once it is given the show's episodes.
  package var needsEpisodes: Bool = false
  /// False where the request was sound, and there was only nothing left to do.
  package let isFault: Bool
  /// It would be made if the user said yes to this.
  package private(set) var question: HistoryQuestion?

  init(_ question: HistoryQuestion) {
    self.init(question.reason)
    self.question = question
  }

  init(_ description: String, isFault: Bool = true) {
    self.description = description
    self.isFault = isFault
  }

  package static let noteTooLong: Refusal = .init("A note holds at most 100,000 characters. Shorten it.")
  static let viewingIsGone: Refusal = .init("That viewing has been deleted.")

  static func noChange(numbered number: Int) -> Refusal {
    Refusal("There is no change \(number) in the last 30 days. To see them: blossom changes")
  }

  static func notSaved(_ item: Item) -> Refusal { Refusal("\(item.name.singleLine) is not in Downloads.") }

  static func notAShow(_ item: Item) -> Refusal { Refusal("\(item.name.singleLine) is not a show.") }

  package static func noList(_ name: String, among names: [String]) -> Refusal {
    guard !names.isEmpty else { return Refusal("There is no list called \(name.quoted), or any other yet.") }
    var some: String = names.prefix(8).map(\.quoted).joined(separator: ", ")
    if names.count > 8 { some += " and more" }
    return Refusal("There is no list called \(name.quoted). You have \(some).")
  }
}
