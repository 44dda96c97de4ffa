import CJSON
import Platform

/// The elements of a document that is too large to parse whole: an array, or an object of arrays.
///
/// json-c parses one element at a time, so only that one is in memory.
package final class JSONElements {
  package struct Element {
    /// The name of its array, where the document is an object.
    package let section: String?
    package let value: JSON
  }

  private enum State {
    case start, inObject, inArray, finished
  }

  private static let chunkSize: Int = 16_384

  private let text: Bytes
  private let tokener: UnsafeMutablePointer<json_tokener>?
  private var position: Int = 0
  private var state: State = .start
  private var section: String?

  package init(_ text: Bytes) {
    self.text = text
    tokener = json_tokener_new_ex(Int32(Limits.jsonDepth))
  }

  deinit {
    if let tokener { json_tokener_free(tokener) }
  }

  /// Nil at the end of the document. An object's members that are not arrays are passed over.
  package func next() throws(JSON.Fault) -> Element? {
    while true {
      switch state {
      case .start:
        try open()
      case .inObject:
        try openMember()
      case .inArray where take("]"):
        state = section == nil ? .finished : .inObject
        _ = take(",")
      case .inArray:
        let element = Element(section: section, value: try parseValue())
        _ = take(",")
        return element
      case .finished:
        passSpace()
        guard position == text.count else { throw malformed }
        return nil
      }
    }
  }

  private var malformed: JSON.Fault { .malformed(line: text.prefix(position).count { $0 == 0x0A } + 1) }

  private func open() throws(JSON.Fault) {
    if take("[") {
      state = .inArray
    } else if take("{") {
      state = .inObject
    } else {
      throw malformed
    }
  }

  private func openMember() throws(JSON.Fault) {
    if take("}") {
      state = .finished
      return
    }
    guard let name = try parseValue().string, take(":") else { throw malformed }
    section = name
    if take("[") {
      state = .inArray
    } else {
      _ = try parseValue()
      _ = take(",")
    }
  }

  /// Hands json-c a chunk at a time, so that a value which would swell is stopped early.
  private func parseValue() throws(JSON.Fault) -> JSON {
    guard let tokener else { throw .tooManyValues }
    json_tokener_reset(tokener)
    var weight: Int = 0
    while position < text.count {
      let chunk: ArraySlice<UInt8> = text[position...].prefix(Self.chunkSize)
      let root: OpaquePointer? = chunk.withUnsafeBytes {
        json_tokener_parse_ex(tokener, $0.assumingMemoryBound(to: CChar.self).baseAddress, Int32($0.count))
      }
      let document = JSON.Document(root)
      position += min(json_tokener_get_parse_end(tokener), chunk.count)
      switch json_tokener_get_error(tokener) {
      case json_tokener_success: return JSON(document, root)
      case json_tokener_error_depth: throw .nestedTooDeep
      case json_tokener_continue where position == chunk.endIndex: weight += JSON.weight(of: chunk)
      default: throw malformed
      }
      guard weight <= JSON.weightLimit else { throw .tooManyValues }
    }
    throw malformed
  }

  private func take(_ mark: Unicode.Scalar) -> Bool {
    passSpace()
    guard position < text.count, text[position] == UInt8(ascii: mark) else { return false }
    position += 1
    return true
  }

  private func passSpace() {
    while position < text.count && text[position] <= 0x20 { position += 1 }
  }
}
