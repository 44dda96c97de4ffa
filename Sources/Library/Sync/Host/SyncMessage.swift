import Platform

/// One message: a line with its kind and its size, and then that many bytes.
struct SyncMessage {
  enum Kind: String {
    /// Comes first, if the far library is to work on a copy of its store. The answer is `json`.
    case dryRun
    /// Asks which checkpoints the far library holds of others. The answer is `json`.
    case holdings
    /// Asks for a `batch`, with a `Pull`.
    case pull
    /// These bring a batch, and the answer is `json`, a `MergeAnswer`.
    case preview, merge, agreedMerge
    case batch, json
    /// An answer in words.
    case error
  }

  struct Pull: Codable {
    /// The checkpoints that the asking library holds of others.
    let holdings: [Int]
    /// The one among the far library's holdings that is the asking library's.
    let own: Int
  }

  struct MergeAnswer: Codable {
    let tally: SyncTally
    let hasAnswer: Bool
    let warning: String?
  }

  /// In bytes.
  private static let jsonLimit: Int = 1 << 20

  let kind: Kind
  var body: Bytes = []

  func decoded<Value: Decodable>(as type: Value.Type) throws(SyncConnection.Fault) -> Value {
    guard body.count <= Self.jsonLimit else { throw .stray(startOfBody) }
    do { return try JSONDecoder().decode(type, from: Data(body)) } catch { throw .stray(startOfBody) }
  }

  private var startOfBody: String { String(decoding: body.prefix(200), as: UTF8.self) }
}

extension SyncMessage {
  init(_ kind: Kind, json value: some Encodable) throws {
    self.init(kind: kind, body: Bytes(try JSONEncoder().encode(value)))
  }
}
