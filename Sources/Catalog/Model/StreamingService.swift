import Platform

/// Streaming services go by many spellings: `Disney+`, `Disney Plus`, `disneyplus`.
package enum StreamingService {
  /// What is left of a name when spelling is set aside. Two names mean one service when their keys are equal.
  package static func key(_ name: String) -> String {
    var key: String = name.folded.replacing("+", with: "plus").filter { $0.isLetter || $0.isNumber }
    for plan in ["withads", "standard", "basic"] where key.hasSuffix(plan) { key.removeLast(plan.count) }
    return synonyms[key] ?? key
  }

  private static let synonyms: [String: String] = [
    "prime": "amazonprimevideo", "primevideo": "amazonprimevideo", "amazonprime": "amazonprimevideo",
    "max": "hbomax", "appletvplus": "appletv", "disney": "disneyplus",
  ]
}
