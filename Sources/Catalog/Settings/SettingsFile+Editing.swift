import Platform

/// A change to one setting. Its values are JSON.
package enum SettingEdit: Equatable, Sendable {
  case set(String, to: String)
  /// Puts a value into a setting's array. `otherwise` is the whole array, for a file that has none.
  case insert(String, at: Int, into: String, otherwise: String)

  /// Text as JSON has it, in quotes.
  package static func quoted(_ text: String) -> String {
    "\"" + text.singleLine.replacing("\\", with: "\\\\").replacing("\"", with: "\\\"") + "\""
  }

  fileprivate var name: String {
    switch self {
    case .set(let name, _), .insert(_, _, let name, _): name
    }
  }
}

extension SettingsFile {
  /// Changes a file that the user writes too, and returns it as it then is. All else in it stays, but as UTF-8.
  package static func edit(_ path: String, with edits: [SettingEdit]) throws(SettingsError) -> SettingsFile {
    let before = try SettingsFile(path: path, mustExist: false)
    var text = SettingsText(before.text)
    for edit in edits {
      switch edit {
      case .set(let name, let value): text.set(name, to: value)
      case .insert(let element, let place, let name, let whole):
        let isEmpty: Bool = before.values(for: [name]).values[name]?.list.isEmpty ?? true
        if isEmpty {
          text.set(name, to: whole)
        } else if !text.insert(element, at: place, into: name) {
          throw refusal(of: edits, in: path)
        }
      }
    }
    var characters: [Character] = text.characters
    // A file with Windows line ends gets them on its new lines too.
    if before.text.contains("\r\n") { characters.replace(["\n"], with: ["\r\n"]) }
    let bytes = Bytes(String(characters).utf8)
    let names: [String] = edits.map(\.name)
    // The result is parsed again. Unless it has each edited setting once and all others unchanged, it is not written.
    guard let after = try? SettingsFile(bytes: bytes, path: path),
      after.others(than: names) == before.others(than: names),
      after.members.count == after.others(than: names).count + Set(names).count
    else { throw refusal(of: edits, in: path) }
    do { try Files.rewrite(path, with: bytes) } catch { throw SettingsError("Can't write \(path): \(error).") }
    return after
  }

  private func others(than names: [String]) -> [String] {
    members.filter { Spelling.match($0.name, in: names) == nil }.map { "\($0.name) \($0.value.source)" }
  }

  private static func refusal(of edits: [SettingEdit], in path: String) -> SettingsError {
    let wanted: [String] = edits.map { edit in
      switch edit {
      case .set(let name, let value): "\"\(name)\": \(value)"
      case .insert(let element, _, let name, _): "\(element) to \"\(name)\""
      }
    }
    return SettingsError(
      "Can't change \(path) safely, so it is as it was. Add \(wanted.joined(separator: " and ")) there.")
  }
}
