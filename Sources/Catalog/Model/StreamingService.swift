import Platform

/// Streaming services go by many spellings, such as `Disney+` and `disneyplus`, and TMDB names each tier apart.
package enum StreamingService {
  /// What a tier adds to its service's name. A channel inside another service is a subscription of its own, and stays.
  private static let tiers: [String] = [
    "withads", "withshowtime", "premiumplus", "premium", "essential", "standard", "basic",
  ]

  /// These are free under their plain names, and paid for as Premium.
  private static let freeUnlessPremium: Set<String> = ["itvx", "youtube"]

  private static let synonyms: [String: String] = [
    "prime": "amazonprimevideo", "primevideo": "amazonprimevideo", "amazonprime": "amazonprimevideo",
    "max": "hbomax", "appletvplus": "appletv", "disney": "disneyplus", "paramount": "paramountplus",
    "tubitv": "tubi", "plutotv": "pluto", "therokuchannel": "rokuchannel", "criterion": "criterionchannel",
    "fubotv": "fubo",
  ]

  private static let wellKnown: [String] = [
    "Netflix", "Prime Video", "Disney+", "Apple TV", "HBO Max", "Hulu", "Paramount+", "Peacock", "MUBI", "Crunchyroll",
    "Tubi", "Pluto TV", "Fubo",
  ]

  /// What is left of a name without its spelling and tier. Two names mean one service when their keys are equal. A
  /// free tier is a service of its own.
  package static func key(_ name: String) -> String {
    var key: String = name.folded.replacing("+", with: "plus").filter { $0.isLetter || $0.isNumber }
    let isPremium = key.contains("premium")
    for tier in tiers where key.hasSuffix(tier) && key != tier { key.removeLast(tier.count) }
    let isFree = key.hasSuffix("free") && key != "free"
    if isFree { key.removeLast("free".count) }
    key = synonyms[key] ?? key
    if freeUnlessPremium.contains(key) { return if isPremium { key + "premium" } else { key } }
    return if isFree { key + "free" } else { key }
  }

  /// The keys of all that can be watched with these services, which includes their free tiers.
  package static func keys(within names: [String]) -> [String] {
    names.map(key).flatMap { key in [key, freeUnlessPremium.first { $0 + "premium" == key } ?? key + "free"] }
  }

  /// The well-known service that a key is a slip for.
  package static func nearMiss(for typed: String) -> String? {
    guard !wellKnown.map(key).contains(typed) else { return nil }
    return Spelling.nearMiss(for: typed, in: wellKnown)
  }

  /// Nil if one of `offered` is that service.
  package static func complaint(about name: String, among offered: [String], in region: String) -> String? {
    guard !offered.contains(where: { key($0) == key(name) }) else { return nil }
    let near: String? = Spelling.nearMiss(for: name, in: offered)
    return "TMDB lists no \"\(name.singleLine)\" in \(region)." + (near.map { " Did you mean \($0)?" } ?? "")
  }
}
