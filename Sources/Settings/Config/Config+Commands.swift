import Catalog
import Platform
import Terminal

/// Reads `commands`. No warning quotes a command's arguments, since they may hold a key.
extension Config {
  private static let mostCommands: Int = 200
  private static let example: String = #"{"run": ["my-script", "{tmdb}"], "key": "Ctrl-R"}"#

  static func readCommands(_ config: inout Config, _ value: JSON) throws(SettingsError) {
    guard value.isObject else { throw SettingsError("Use an object such as {\"Request it\": \(example)}.") }
    var complaints: [String] = []
    for (written, entry) in value.members.prefix(mostCommands) where entry.exists {
      let name = written.singleLine.truncated(to: 60)
      let faults: [String] = config.addCommand(named: name, entry)
      if !faults.isEmpty { complaints.append("\(name.quoted): \(faults.joined(separator: " "))") }
    }
    if value.members.count > mostCommands { complaints.append("Only the first \(mostCommands) are read.") }
    if !complaints.isEmpty { throw SettingsError(complaints.joined(separator: " ")) }
  }

  /// Returns what is wrong with it. A wrong key costs only that key, but what might run wrongly is left out.
  private mutating func addCommand(named name: String, _ entry: JSON) -> [String] {
    guard !name.isEmpty else { return ["A command needs a name."] }
    guard entry.isObject else { return ["Use an object such as \(Self.example)."] }
    let sorted = SettingsFile.sort(entry.members, into: ["run", "key", "terminal"])
    var command: UserCommand
    do {
      command = try Self.command(named: name, sorted.values)
    } catch {
      return sorted.complaints + [error.description]
    }
    var complaints = sorted.complaints
    for written in sorted.values["key"]?.list ?? [] where written.string != "" {
      do {
        command.keys.append(try freeKey(named: written.string ?? written.source))
      } catch {
        complaints.append(error.description)
      }
    }
    commands.append(command)
    return complaints
  }

  private func freeKey(named name: String) throws(SettingsError) -> Key {
    guard name.count <= 16 else { throw SettingsError("\"key\" is the key to press, such as \"Ctrl-R\".") }
    guard let key = Key(name: name) else { throw SettingsError(Key.complaint(about: name)) }
    guard key != .control("c") else { throw SettingsError("Ctrl-C always quits. Choose another key.") }
    let action = bindings.last { $0.keys.contains(key) }?.action
    let command = commands.first { $0.keys.contains(key) }?.name
    if let holder = action ?? command {
      throw SettingsError("You gave \(key.name) to \(holder.quoted) already. Choose another key.")
    }
    return key
  }

  private static func command(named name: String, _ values: [String: JSON]) throws(SettingsError) -> UserCommand {
    var words: [ArgumentTemplate] = []
    for word in try self.words(in: values["run"]) { words.append(try ArgumentTemplate(word)) }
    guard let first = words.first, first.pieces.count == 1, case .text(let program) = first.pieces[0] else {
      throw SettingsError("\"run\" must start with a program, which can hold no placeholder.")
    }
    if let terminal = values["terminal"], terminal.flag == nil {
      throw SettingsError("\"terminal\" is true or false, without quotes.")
    }
    let usesTerminal = values["terminal"]?.flag ?? false
    return UserCommand(name: name, program: program, arguments: Array(words.dropFirst()), usesTerminal: usesTerminal)
  }

  private static func words(in run: JSON?) throws(SettingsError) -> [String] {
    let advice = SettingsError("\"run\" is a list of a program and each argument, such as [\"my-script\", \"{tmdb}\"].")
    guard let run else { throw advice }
    // With no shell, a whole command line can't be split as its writer meant.
    if let line = run.string, line.contains(" "), !Files.exists(line) { throw advice }
    var words: [String] = []
    for element in run.list {
      guard let word = element.string ?? element.integer.map(String.init), !word.utf8.contains(0) else { throw advice }
      words.append(word)
    }
    return words
  }
}
