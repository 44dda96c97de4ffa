import Catalog
import Platform

/// What people type and paste: links, ids, dates, addresses and the names of lists.
func fuzzLinks(_ bytes: Bytes) {
  let text = String(decoding: bytes, as: UTF8.self)
  for link in [Link(text), Link(youTubeIDOrLink: text)].compactMap({ $0 }) {
    require(ItemID.isValid(key: key(of: link)), "a link's key is safe in an address")
  }
  if case .playlist(let key) = Listing(name: text) { require(ItemID.isValid(key: key), "a playlist's key is safe") }
  if let id = ItemID(text) { require(ItemID(id.description) == id, "an id can be read back") }
  if let day = Day(text) {
    require(Day(day.description) == day, "a day can be read back")
    require(day.days(until: day.adding(days: 1)) == 1 && (0..<7).contains(day.weekday), "days follow each other")
  }
  if let address = WebAddress.checked(text) {
    require(address.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F }, "an address is visible ASCII")
    require(WebAddress.origin(of: address) != nil, "an address is http or https")
  }
}

private func key(of link: Link) -> String {
  switch link {
  case .playlist(let key), .video(let key), .imdb(let key): key
  case .title(let id): id.key
  }
}
