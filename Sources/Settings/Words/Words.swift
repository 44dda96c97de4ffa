import Catalog
import Library
import Platform

/// The sentences that both the screens and the commands say. The screens add their own.
package enum Words {
  static let overSSH: String = "Over ssh, it would play on the server. Scan the code, or copy the link."
  static let noPlayer: String = "Scan the code, or copy the link."
  package static let providerCredit: String = "by JustWatch"

  package static func scope(_ kind: Kind) -> String {
    guard kind != .tv else { return "TV" }
    guard kind != .person else { return "People" }
    return kind.rawValue.capitalisedFirst + "s"
  }

  package static func noResults(_ query: String) -> String { "No results for \"\(query)\"" }

  package static func chose(_ services: [String], in region: String) -> String {
    guard !services.isEmpty else { return "You have no services in \(region)" }
    return "Your services in \(region): " + services.joined(separator: ", ")
  }

  package static func howToGetSuggestions(awaitingDetails: Bool) -> String {
    guard awaitingDetails else { return "Nothing to suggest yet. Rate a title that you liked 7 or more." }
    return "Nothing to suggest until the details of your rated titles arrive. The app fetches them while online."
  }

  /// Nil if the filter could judge every title.
  package static func unknown(_ count: Int, to terms: FilterTerms) -> String? {
    guard count > 0 else { return nil }
    let fields: [FilterTerm.Field] = terms.all.compactMap(\.field).filter { !$0.isAboutUser && $0 != .kind }
    let lacking: [String] = fields.map(fact).uniqued(by: \.self)
    let facts = if lacking.count == 1 { lacking[0] } else { "details" }
    return "\(count) more may fit: no \(facts) yet"
  }

  private static func fact(_ field: FilterTerm.Field) -> String {
    switch field {
    case .minutes: "runtime"
    case .by: "director"
    case .with: "cast"
    case .on: "word of where to watch"
    default: field.rawValue
    }
  }

  package static let ordersNeedTMDB: String = "Other orders come from TMDB. blossom setup gives it a key."
}
