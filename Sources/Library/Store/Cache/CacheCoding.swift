import CZlib
import Catalog
import Platform

/// Items and details as the cache holds them. What cannot be read is nil, since a service can be asked again.
enum CacheCoding {
  private static let decoder: JSONDecoder = .init()
  private static let encoder: JSONEncoder = .stable()

  static func json(_ value: some Encodable) throws -> String {
    String(decoding: try encoder.encode(value), as: UTF8.self)
  }

  static func item(from json: Bytes) -> Item? { try? decoder.decode(Item.self, from: Data(json)) }

  static func order(from json: Bytes) -> EpisodeOrder? { try? decoder.decode(EpisodeOrder.self, from: Data(json)) }

  static func picture(from json: Bytes) -> Picture? {
    guard !json.isEmpty else { return nil }
    return try? decoder.decode(Picture.self, from: Data(json))
  }

  /// JSON through zlib, which leaves about a fifth of it.
  static func packed(_ detail: Detail) throws -> Bytes {
    let json = Bytes(try encoder.encode(detail))
    var count: UInt = compressBound(UInt(json.count))
    var packed = Bytes(repeating: 0, count: Int(count))
    guard compress(&packed, &count, json, UInt(json.count)) == Z_OK else {
      throw StoreError.Reason.failed("out of memory")
    }
    return Bytes(packed.prefix(Int(count)))
  }

  /// Also reads plain JSON, as store 1 held it.
  static func detail(from stored: Bytes) -> Detail? {
    let json: Bytes? = if stored.first == UInt8(ascii: "{") { stored } else { unpacked(stored) }
    guard let json else { return nil }
    return try? decoder.decode(Detail.self, from: Data(json))
  }

  private static func unpacked(_ packed: Bytes) -> Bytes? {
    var room: Int = 8 * max(packed.count, 1)
    while room <= 8 * Limits.replyBytes {
      var json = Bytes(repeating: 0, count: room)
      var count = UInt(room)
      switch uncompress(&json, &count, packed, UInt(packed.count)) {
      case Z_OK: return Bytes(json.prefix(Int(count)))
      case Z_BUF_ERROR: room *= 4
      default: return nil
      }
    }
    return nil
  }
}
