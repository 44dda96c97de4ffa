import CJSON
import Platform

/// A parsed document, read leniently: a missing or odd field is nil, and costs nothing else.
package struct JSON {
  package enum Fault: Error, Equatable {
    case malformed(line: Int)
    case nestedTooDeep, tooManyValues

    var reason: CatalogError.Reason {
      switch self {
      case .malformed: .unreadable
      case .nestedTooDeep: .nestedTooDeep
      case .tooManyValues: .tooLarge
      }
    }
  }

  final class Document {
    let root: OpaquePointer?

    init(_ root: OpaquePointer?) { self.root = root }

    deinit { json_object_put(root) }
  }

  private let document: Document
  private let value: OpaquePointer?

  /// Comments and trailing commas are allowed, as people write them in settings.
  ///
  /// `textLength` is how many of the bytes may be in strings that the user wrote, and so be brackets that open nothing.
  package init(parsing bytes: Bytes, textLength: Int = 0) throws(Fault) {
    guard !Self.wouldSwell(bytes, textLength: textLength) else { throw .tooManyValues }
    // json-c counts a plain value as a level, so a document right at the limit is read again and measured.
    do { self = try JSON(bytes, levels: Limits.jsonDepth) } catch {
      guard error == .nestedTooDeep else { throw error }
      self = try JSON(bytes, levels: Limits.jsonDepth + 1)
      guard depth <= Limits.jsonDepth else { throw error }
    }
  }

  private init(_ bytes: Bytes, levels: Int) throws(Fault) {
    guard let tokener = json_tokener_new_ex(Int32(levels)) else { throw .tooManyValues }
    defer { json_tokener_free(tokener) }
    let text: Bytes = bytes + [0x0A, 0]
    document = text.withUnsafeBytes {
      Document(json_tokener_parse_ex(tokener, $0.assumingMemoryBound(to: CChar.self).baseAddress, Int32($0.count)))
    }
    value = document.root
    let end: Int = min(json_tokener_get_parse_end(tokener), bytes.count)
    let error: json_tokener_error = json_tokener_get_error(tokener)
    if error == json_tokener_error_depth { throw .nestedTooDeep }
    guard error == json_tokener_success, bytes[end...].allSatisfy({ $0 <= 0x20 }) else {
      throw .malformed(line: bytes[..<end].count { $0 == 0x0A } + 1)
    }
  }

  init(_ document: Document, _ value: OpaquePointer?) {
    self.document = document
    self.value = value
  }

  /// json-c spends most of a kilobyte on each object, so a few megabytes of `{}` would take gigabytes.
  private static func wouldSwell(_ bytes: Bytes, textLength: Int) -> Bool {
    bytes.count > 100_000 && weight(of: bytes[...]) > weightLimit + textLength * weightOfBracket
  }

  static let weightLimit: Int = 800_000
  private static let weightOfBracket: Int = 8

  /// A rough measure of the memory that these bytes take once they are parsed.
  static func weight(of bytes: ArraySlice<UInt8>) -> Int {
    var weight: Int = 0
    for byte in bytes {
      switch byte {
      case UInt8(ascii: "{"), UInt8(ascii: "["): weight += weightOfBracket
      case UInt8(ascii: ","): weight += 1
      default: break
      }
    }
    return weight
  }

  package subscript(name: String) -> JSON { JSON(document, json_object_object_get(value, name)) }

  package var exists: Bool { value != nil }

  package var isObject: Bool { isType(json_type_object) }

  package var array: [JSON]? {
    guard isType(json_type_array) else { return nil }
    return (0..<json_object_array_length(value)).map { JSON(document, json_object_array_get_idx(value, $0)) }
  }

  /// The elements of an array, or a lone value as the only one.
  package var list: [JSON] {
    guard exists else { return [] }
    return array ?? [self]
  }

  package var members: [(name: String, value: JSON)] {
    guard isObject else { return [] }
    var members: [(name: String, value: JSON)] = []
    var cursor: json_object_iterator = json_object_iter_begin(value)
    var end: json_object_iterator = json_object_iter_end(value)
    while json_object_iter_equal(&cursor, &end) == 0 {
      let name = String(cString: json_object_iter_peek_name(&cursor))
      members.append((name, JSON(document, json_object_iter_peek_value(&cursor))))
      json_object_iter_next(&cursor)
    }
    return members
  }

  /// A string exactly as it came.
  package var string: String? {
    guard isType(json_type_string) else { return nil }
    let count = Int(json_object_get_string_len(value))
    return String(decoding: UnsafeRawBufferPointer(start: json_object_get_string(value), count: count), as: UTF8.self)
  }

  /// A string as one printable line of bounded length. Nil if that is empty.
  package var text: String? { string(upTo: 500)?.singleLine.nonEmpty }

  /// A string as printable paragraphs of bounded length.
  var prose: String { string(upTo: 10_000)?.paragraphs ?? "" }

  /// A finite number, written bare or in quotes.
  package var number: Double? {
    let isNumber: Bool = isType(json_type_int) || isType(json_type_double)
    let number: Double? = if isNumber { json_object_get_double(value) } else { string.flatMap { Double($0.trimmed) } }
    guard let number, number.isFinite else { return nil }
    return number
  }

  /// A whole number, small enough that sums and products of a few cannot overflow.
  package var integer: Int? {
    guard let number, abs(number) < 1e15 else { return nil }
    return Int(exactly: number)
  }

  /// A whole number of any size, which is written as one.
  package var exactInteger: Int? {
    guard isType(json_type_int) else { return nil }
    return Int(json_object_get_int64(value))
  }

  package var flag: Bool? {
    guard isType(json_type_boolean) else { return nil }
    return json_object_get_boolean(value) != 0
  }

  /// This value as JSON text.
  package var source: String { String(cString: json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE)) }

  private var depth: Int {
    guard isObject || isType(json_type_array) else { return 0 }
    let children: [JSON] = array ?? members.map(\.value)
    return 1 + (children.map(\.depth).max() ?? 0)
  }

  private func string(upTo limit: Int) -> String? {
    guard let string else { return nil }
    if string.utf8.count <= limit { return string }
    return String(string.unicodeScalars.prefix(limit))
  }

  private func isType(_ type: json_type) -> Bool { json_object_is_type(value, type) != 0 }
}
