import Platform

/// The pictures that a kitty terminal holds for this program.
struct KittyUploads {
  private struct Upload {
    weak var picture: PreparedPicture?
    let id: UInt32
    var uses: Int
  }

  /// How many pictures are kept off screen, so that scrolling back sends nothing.
  static let spareLimit: Int = 48

  private let throughTmux: Bool
  /// The least recently drawn comes first.
  private var uploads: [Upload] = []
  /// Every program in a terminal shares its ids, so each starts somewhere else.
  private var serial: UInt32 = .random(in: 0..<240 * 255)

  init(throughTmux: Bool) { self.throughTmux = throughTmux }

  func cost(of picture: PreparedPicture) -> Int {
    guard id(of: picture) == nil else { return 0 }
    return picture.graphic?.payload.count ?? 0
  }

  func id(of picture: PreparedPicture) -> UInt32? { uploads.last { $0.picture === picture }?.id }

  /// Sends the picture with the keys in `action`, unless it is there already, and keeps it until `release`.
  mutating func retain(_ picture: PreparedPicture, action: String, into output: inout Bytes) -> UInt32 {
    if let index = uploads.lastIndex(where: { $0.picture === picture }) {
      uploads.append(uploads.remove(at: index))
    } else {
      uploads.append(Upload(picture: picture, id: nextID(), uses: 0))
      send(picture.graphic?.payload ?? [], keys: "\(action),f=100,i=\(uploads[uploads.count - 1].id),", into: &output)
    }
    uploads[uploads.count - 1].uses += 1
    freeSpares(into: &output)
    return uploads[uploads.count - 1].id
  }

  mutating func release(_ picture: PreparedPicture) {
    if let index = uploads.lastIndex(where: { $0.picture === picture }) { uploads[index].uses -= 1 }
  }

  mutating func freeAll(into output: inout Bytes) {
    for upload in uploads { command("a=d,d=I,i=\(upload.id)", into: &output) }
    uploads = []
  }

  func command(_ keys: String, data: ArraySlice<UInt8> = [], into output: inout Bytes) {
    // tmux passes on what is wrapped in its own sequence, with each Esc doubled.
    let opening: String = if throughTmux { "\u{1B}Ptmux;\u{1B}\u{1B}_G" } else { "\u{1B}_G" }
    let closing: String = if throughTmux { "\u{1B}\u{1B}\\\u{1B}\\" } else { "\u{1B}\\" }
    output.add(opening + keys + ",q=2")
    if !data.isEmpty { output.add(";") }
    output += data
    output.add(closing)
  }

  private func send(_ payload: Bytes, keys: String, into output: inout Bytes) {
    for start in stride(from: 0, to: payload.count, by: 4096) {
      let end: Int = min(start + 4096, payload.count)
      let leadingKeys: String = if start == 0 { keys } else { "" }
      let more: String = if end < payload.count { "m=1" } else { "m=0" }
      command(leadingKeys + more, data: payload[start..<end], into: &output)
    }
  }

  private mutating func freeSpares(into output: inout Bytes) {
    var excess: Int = uploads.count { $0.uses == 0 } - Self.spareLimit
    for upload in uploads where upload.uses == 0 && (excess > 0 || upload.picture == nil) {
      command("a=d,d=I,i=\(upload.id)", into: &output)
      uploads.removeAll { $0.id == upload.id }
      excess -= 1
    }
  }

  /// Ids use only their top and bottom bytes, which a placeholder can name without 24-bit colour.
  private mutating func nextID() -> UInt32 {
    serial = (serial + 1) % (240 * 255)
    let id: UInt32 = (serial / 240 + 1) << 24 | (serial % 240 + 16)
    if uploads.contains(where: { $0.id == id }) { return nextID() }
    return id
  }
}
