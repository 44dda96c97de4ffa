import Platform

/// The language and region that services are asked for.
package struct Audience: Hashable, Sendable {
  /// Such as `pt-BR` or `de`.
  package var language: String = "en-US"
  /// Such as `BR`.
  package var region: String = "US"

  package init() {}

  /// What is not given comes from the locale's variables, read directly: that locale need not be installed.
  package init(environment: [String: String], language: String? = nil, region: String? = nil) {
    let locale: String? = ["LC_ALL", "LC_MESSAGES", "LANG"].lazy.compactMap { environment[$0]?.nonEmpty }.first
    let tags: [String] = [locale.flatMap(Self.language), language].compactMap { $0 }
    self.language = tags.last ?? self.language
    self.region = region ?? tags.compactMap(Self.regionCode(inTag:)).first ?? self.region
  }

  /// Turns `de_DE.UTF-8` or `DE-de` into `de-DE`. Nil for what names no language, such as `C`.
  package static func language(_ text: String) -> String? {
    let parts: [Substring] = text.trimmed.prefix { $0 != "." && $0 != "@" }.split { $0 == "_" || $0 == "-" }
    guard let code = parts.first, (2...3).contains(code.count), code.allSatisfy({ $0.isASCII && $0.isLetter }) else {
      return nil
    }
    guard let last = parts.dropFirst().last, let region = region(String(last)) else { return code.lowercased() }
    return code.lowercased() + "-" + region
  }

  /// Turns `gb` or `UK` into `GB`. Nil for anything but two letters.
  package static func region(_ text: String) -> String? {
    let code: String = text.trimmed.uppercased()
    guard code.count == 2, code.allSatisfy({ $0.isASCII && $0.isLetter }) else { return nil }
    if code == "UK" { return "GB" }
    return code
  }

  var languageCode: String { String(language.prefix { $0 != "-" }) }

  /// `BR` for `pt-BR`.
  private static func regionCode(inTag tag: String) -> String? { region(String(tag.drop { $0 != "-" }.dropFirst())) }
}
