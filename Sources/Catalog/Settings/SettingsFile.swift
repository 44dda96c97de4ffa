import Platform

package struct SettingsError: Error, Equatable, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// A JSON file of settings, read as people really save it: with any byte-order mark, letter case or line ends.
package struct SettingsFile {
  package let path: String
  /// Every setting as written, known or not.
  package let members: [(name: String, value: JSON)]
  let text: String

  /// A file that is not there has no settings, unless the user named it.
  package init(path: String, mustExist: Bool) throws(SettingsError) {
    var bytes: Bytes = []
    do { bytes = try Files.read(path, limit: Limits.settingsBytes) } catch {
      if error == .fileTooLarge {
        throw SettingsError("\(path) is over 1 MiB, too large for settings. Is it the right file?")
      }
      if mustExist || ![.noSuchFile, .notAFolder].contains(error) {
        throw SettingsError("Can't read \(path): \(error). Check its name and permissions.")
      }
    }
    try self.init(bytes: bytes, path: path)
  }

  package init(bytes: Bytes, path: String) throws(SettingsError) {
    self.path = path
    let decoded: String
    do { decoded = String(decoding: try TextEncoding.utf8.decode(bytes), as: UTF8.self) } catch {
      throw SettingsError("\(path) \(error) Save it as UTF-8.")
    }
    guard !decoded.utf8.contains(0) else {
      throw SettingsError("\(path) is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8.")
    }
    let text: String = decoded.replacing("\r\n", with: "\n").replacing("\r", with: "\n")
    let root: JSON
    do throws(JSON.Fault) {
      root = try Self.parse(text)
    } catch {
      guard case .malformed(let line) = error else {
        throw SettingsError(
          "\(path) is nested over \(Limits.jsonDepth) deep or holds too many values. Is it the right file?")
      }
      throw SettingsError("\(path) is not valid JSON at line \(line). Look there for a missing comma, quote or brace.")
    }
    guard root.isObject else { throw SettingsError("\(path) must hold one JSON object, in { }.") }
    members = root.members
    self.text = decoded
  }

  /// The settings under their right names, and a warning for each unknown one.
  package func values(for names: [String]) -> (values: [String: JSON], warnings: [String]) {
    let sorted: (values: [String: JSON], complaints: [String]) = Self.sort(members, into: names)
    return (sorted.values, sorted.complaints.map { "\(path): \($0)" })
  }

  /// Sorts the members of any object under the names that they were meant to have.
  package static func sort(_ members: [(name: String, value: JSON)], into names: [String])
    -> (values: [String: JSON], complaints: [String])
  {
    var values: [String: JSON] = [:]
    var complaints: [String] = []
    for (name, value) in members.prefix(200) where value.exists && !["$", "_", "/"].contains(name.prefix(1)) {
      if let known = Spelling.match(name, in: names) {
        values[known] = value
      } else {
        // A name this long may be a key that was pasted in the wrong place.
        let shown: String = if name.count > 24 { name.prefix(4) + "…" } else { name }
        complaints.append(Spelling.complaint(about: shown, as: "setting", among: names))
      }
    }
    return (values, complaints)
  }

  /// Word processors curl quotes and harden spaces, so a text that fails is tried again with those undone.
  private static func parse(_ text: String) throws(JSON.Fault) -> JSON {
    if text.trimmed.isEmpty { return try JSON(parsing: Bytes("{}".utf8)) }
    if let json = try? JSON(parsing: Bytes(text.utf8)) { return json }
    let plain: String = text.replacing("“", with: "\"").replacing("”", with: "\"").replacing("\u{A0}", with: " ")
    return try JSON(parsing: Bytes(plain.utf8))
  }
}
