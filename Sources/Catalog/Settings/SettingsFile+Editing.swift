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
    let after: SettingsFile = try SettingsFile(path: path, mustExist: false).edited(with: edits)
    do { try Files.rewrite(path, with: Bytes(after.text.utf8)) } catch {
      throw SettingsError("Can't write \(path): \(error).")
    }
    return after
  }

  /// Writes one secret setting, for the owner's eyes only. All else in the file stays, and a symbolic link is followed.
  package func store(_ value: String, as name: String) throws(SettingsError) {
    try store(source: SettingEdit.quoted(value), as: name)
  }

  /// `source` is the value as JSON. No error repeats it.
  func store(source: String, as name: String) throws(SettingsError) {
    let after: SettingsFile
    do { after = try edited(with: [.set(name, to: source)]) } catch {
      throw SettingsError("Can't change \(path) safely, so it is as it was. See that it has \"\(name)\" at most once.")
    }
    do { try Files.replace(Files.realPath(of: path) ?? path, with: Bytes(after.text.utf8), durably: true) } catch {
      throw SettingsError("Can't write \(path): \(error). Fix that, or choose another file with --keys.")
    }
  }

  private func edited(with edits: [SettingEdit]) throws(SettingsError) -> SettingsFile {
    var text = SettingsText(self.text)
    for edit in edits {
      switch edit {
      case .set(let name, let value): text.set(name, to: value)
      case .insert(let element, let place, let name, let whole):
        let isEmpty: Bool = values(for: [name]).values[name]?.list.isEmpty ?? true
        if isEmpty {
          text.set(name, to: whole)
        } else if !text.insert(element, at: place, into: name) {
          throw Self.refusal(of: edits, in: path)
        }
      }
    }
    var characters: [Character] = text.characters
    // A file with Windows line ends gets them on its new lines too.
    if self.text.contains("\r\n") { characters.replace(["\n"], with: ["\r\n"]) }
    let bytes = Bytes(String(characters).utf8)
    let names: [String] = edits.map(\.name)
    // The result is parsed again. Unless it has each edited setting once and all others unchanged, it is not written.
    guard let after = try? SettingsFile(bytes: bytes, path: path),
      after.others(than: names) == others(than: names),
      after.members.count == after.others(than: names).count + Set(names).count
    else { throw Self.refusal(of: edits, in: path) }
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
