import Platform

/// The pictures that a kitty terminal holds for this program.
struct KittyUploads {
  struct Upload {
    let fingerprint: Int
    let id: UInt32
    let cells: Size
    /// What the terminal needs to hold it.
    let memory: Int
    var uses: Int = 0
  }

  /// Pictures are kept off screen, so that coming back to one sends nothing. kitty has 320 MB for all programs.
  static let spareMemory: Int = 96 << 20
  static let spareLimit: Int = 1000

  /// Konsole shows nothing for an id whose top bit is set.
  private static let idCount: UInt32 = 240 * 127

  /// How many have been sent in all.
  private(set) var count: Int = 0
  private let throughTmux: Bool
  /// The least recently drawn comes first.
  private var uploads: [Upload] = []
  /// Every program in a terminal shares its ids, so each starts somewhere else.
  private var serial: UInt32 = .random(in: 0..<KittyUploads.idCount)

  init(throughTmux: Bool) { self.throughTmux = throughTmux }

  /// If the terminal has these, it is the one that was sent the rest.
  var samples: [Upload] { uploads.filter { $0.uses > 0 || $0.id == uploads.last?.id } }

  func cost(of picture: PreparedPicture) -> Int {
    guard index(of: picture) == nil else { return 0 }
    return picture.graphic?.payload.count ?? 0
  }

  func id(of picture: PreparedPicture) -> UInt32? { index(of: picture).map { uploads[$0].id } }

  /// Sends the picture with the keys in `action`, unless it is there already, and keeps it until `release`.
  mutating func retain(_ picture: PreparedPicture, action: String, into output: inout Bytes) -> UInt32 {
    var upload: Upload =
      if let index = index(of: picture) { uploads.remove(at: index) } else { send(picture, action, into: &output) }
    upload.uses += 1
    uploads.append(upload)
    freeSpares(into: &output)
    return upload.id
  }

  mutating func release(_ picture: PreparedPicture) {
    if let index = index(of: picture) { uploads[index].uses -= 1 }
  }

  mutating func freeAll(into output: inout Bytes) {
    for upload in uploads { command("a=d,d=I,i=\(upload.id)", into: &output) }
    uploads = []
  }

  func command(_ keys: String, data: ArraySlice<UInt8> = [], reportsFailure: Bool = false, into output: inout Bytes) {
    let quietness: String = if reportsFailure { "q=1" } else { "q=2" }
    let separator: String = if data.isEmpty { "" } else { ";" }
    let start: String = "\u{1B}_G\(keys),\(quietness)\(separator)"
    let end: String = "\u{1B}\\"
    if throughTmux {
      output.addThroughTmux(start, data: data, end: end)
    } else {
      output.add(start)
      output += data
      output.add(end)
    }
  }

  private func index(of picture: PreparedPicture) -> Int? {
    let fingerprint: Int? = picture.graphic?.fingerprint
    return uploads.lastIndex { $0.fingerprint == fingerprint }
  }

  private mutating func send(_ picture: PreparedPicture, _ action: String, into output: inout Bytes) -> Upload {
    let payload: Bytes = picture.graphic?.payload ?? []
    let id: UInt32 = nextID()
    for start in stride(from: 0, to: payload.count, by: 4096) {
      let end: Int = min(start + 4096, payload.count)
      let leadingKeys: String = if start == 0 { "\(action),f=100,i=\(id)," } else { "" }
      let more: String = if end < payload.count { "m=1" } else { "m=0" }
      command(leadingKeys + more, data: payload[start..<end], into: &output)
    }
    count += 1
    let pixels: Size = picture.format.pixels(for: picture.cells)
    return Upload(
      fingerprint: picture.graphic?.fingerprint ?? 0, id: id, cells: picture.cells,
      memory: pixels.width * pixels.height * 4)
  }

  private mutating func freeSpares(into output: inout Bytes) {
    var spares: ArraySlice<Upload> = uploads.filter { $0.uses == 0 }[...]
    var memory: Int = spares.reduce(0) { $0 + $1.memory }
    while spares.count > Self.spareLimit || memory > Self.spareMemory, let oldest = spares.popFirst() {
      command("a=d,d=I,i=\(oldest.id)", into: &output)
      uploads.removeAll { $0.id == oldest.id }
      memory -= oldest.memory
    }
  }

  /// Ids use only their top and bottom bytes, which a placeholder can name without 24-bit colour.
  private mutating func nextID() -> UInt32 {
    serial = (serial + 1) % Self.idCount
    let id: UInt32 = (serial / 240 + 1) << 24 | (serial % 240 + 16)
    if uploads.contains(where: { $0.id == id }) { return nextID() }
    return id
  }
}
