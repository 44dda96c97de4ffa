import Platform

extension TMDB {
  /// The page of results for a name on TMDB's site, which needs no key.
  static func searchPage(for name: String) -> String {
    WebAddress.make("https://www.themoviedb.org", "/search", [("query", name)])
  }

  func link(at address: PastedAddress) -> Link? {
    guard address.isOn("themoviedb.org"),
      let kind = address.path.first.flatMap(Kind.init), kind.isTitle,
      let slug = address.path[safe: 1],
      let number = ItemID.validKey(String(slug.prefix(while: \.isNumber)))
    else { return nil }
    return .title(ItemID(.tmdb, kind, number))
  }
}
