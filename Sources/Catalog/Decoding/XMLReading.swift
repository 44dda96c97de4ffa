import CExpat
import Platform

/// Goes through an XML document with expat. Names come without their namespaces.
package final class XMLReading {
  /// Each is given the names of the open elements, outermost first, and returns false to stop.
  package typealias Start = (_ path: [String], _ attributes: [String: String]) -> Bool
  /// `text` is what stood in the element after its last child.
  package typealias End = (_ path: [String], _ text: String) -> Bool

  private let parser: XML_Parser
  private let textLimit: Int
  private let start: Start
  private let end: End
  private var path: [String] = []
  private var text: Bytes = []
  private var isStopped: Bool = false

  private init?(textLimit: Int, start: @escaping Start, end: @escaping End) {
    guard let parser = XML_ParserCreateNS(nil, 0x20) else { return nil }
    self.parser = parser
    self.textLimit = textLimit
    self.start = start
    self.end = end
  }

  deinit { XML_ParserFree(parser) }

  /// False if it is damaged, is nested too deep or was stopped. Text is cut soon after `textLimit` bytes.
  package static func read(_ document: Bytes, textLimit: Int, start: @escaping Start, end: @escaping End) -> Bool {
    guard let reading = XMLReading(textLimit: textLimit, start: start, end: end) else { return false }
    return withExtendedLifetime(reading) { reading.run(over: document) }
  }

  private func run(over document: Bytes) -> Bool {
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetStartElementHandler(parser) { context, name, attributes in
      guard let name, let attributes else { return }
      XMLReading.owner(of: context)?.startElement(name, attributes: attributes)
    }
    XML_SetEndElementHandler(parser) { context, _ in XMLReading.owner(of: context)?.endElement() }
    XML_SetCharacterDataHandler(parser) { context, characters, count in
      guard let reading = XMLReading.owner(of: context), reading.text.count < reading.textLimit else { return }
      reading.text += UnsafeRawBufferPointer(start: characters, count: Int(count))
    }
    return document.withUnsafeBytes {
      XML_Parse(parser, $0.assumingMemoryBound(to: CChar.self).baseAddress, Int32(clamping: $0.count), 1)
        == XML_STATUS_OK
    }
  }

  private static func owner(of context: UnsafeMutableRawPointer?) -> XMLReading? {
    context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  private static func plainName(_ qualified: UnsafePointer<CChar>) -> String {
    let name = String(cString: qualified)
    guard let space = name.utf8.lastIndex(of: 0x20) else { return name }
    return String(Substring(name.utf8[space...].dropFirst()))
  }

  private func startElement(_ name: UnsafePointer<CChar>, attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>) {
    guard !isStopped else { return }
    path.append(Self.plainName(name))
    text = []
    var values: [String: String] = [:]
    var pair: UnsafeMutablePointer<UnsafePointer<CChar>?> = attributes
    while let name = pair[0], let value = pair[1] {
      values[Self.plainName(name)] = String(cString: value)
      pair += 2
    }
    if path.count > Limits.jsonDepth || !start(path, values) { stop() }
  }

  private func endElement() {
    guard !isStopped else { return }
    if !end(path, String(decoding: text, as: UTF8.self)) { stop() }
    text = []
    path.removeLast()
  }

  private func stop() {
    isStopped = true
    XML_StopParser(parser, 0)
  }
}
