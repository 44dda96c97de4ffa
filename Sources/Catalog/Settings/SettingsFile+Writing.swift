import Platform

extension SettingsFile {
  /// Writes one setting, for the owner's eyes only. It keeps every other, known or not, and follows a symbolic link.
  package func store(_ value: String, as name: String) throws(SettingsError) {
    do {
      func quoted(_ text: String) throws -> String { String(decoding: try JSONEncoder().encode(text), as: UTF8.self) }
      let others: [(name: String, value: JSON)] = members.filter { Spelling.match($0.name, in: [name]) == nil }
      let fields: [String] =
        try others.map { "  \(try quoted($0.name)): \($0.value.source)" } + ["  \(quoted(name)): \(quoted(value))"]
      let text: String = "{\n\(fields.joined(separator: ",\n"))\n}\n"
      try Files.replace(Files.realPath(of: path) ?? path, with: Bytes(text.utf8), durably: true)
    } catch {
      throw SettingsError("Can't write \(path): \(error). Fix that, or choose another file with --keys.")
    }
  }
}
