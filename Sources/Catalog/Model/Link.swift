/// What a pasted address points to.
package enum Link: Hashable, Sendable {
  case playlist(String)
  case video(String)
  case title(ItemID)
  /// IMDb's addresses don't say whether it is a movie or a show.
  case imdb(String)

  package init?(_ text: String) {
    guard let address = PastedAddress(text) else { return nil }
    if address.isOn("imdb.com"), let id = address.path.first(where: Self.isIMDbID) {
      self = .imdb(id)
      return
    }
    guard let link = SourceList.standard.compactMap({ $0.link(at: address) }).first else { return nil }
    self = link
  }

  package static func isIMDbID(_ text: String) -> Bool {
    text.hasPrefix("tt") && (9...20).contains(text.count) && text.dropFirst(2).allSatisfy { $0.isASCII && $0.isNumber }
  }
}
