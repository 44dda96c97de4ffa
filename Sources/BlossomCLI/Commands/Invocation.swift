import BlossomTUI
import Catalog
import Platform

/// A command line, parsed and checked.
struct Invocation: Sendable {
  let command: Command
  /// The command's argument. The words of a query are joined.
  private(set) var argument: String = ""
  let environment: [String: String]
  private var values: [String: String] = [:]

  /// Options may stand before or after the command, as `--name value` or `--name=value`.
  init(_ arguments: [String], environment: [String: String] = [:]) throws(UsageError) {
    self.environment = environment
    var words: [String] = []
    var rest: ArraySlice<String> = arguments[...]
    while let word = rest.popFirst() {
      if word == "--" {
        words += rest
        break
      } else if word.hasPrefix("-") && word != "-" {
        let option: (name: String, value: String) = try Self.option(word, takingFrom: &rest)
        values[option.name] = option.value
      } else {
        words.append(word)
      }
    }
    if words.first == "help" {
      values[Option.help.name] = ""
      words.removeFirst()
    }

    guard let command = Command.all.first(where: { $0.name == words.first ?? "" }) else {
      throw UsageError(Spelling.complaint(about: words[0], as: "command", among: Command.all.dropFirst().map(\.name)))
    }
    self.command = command
    guard !has(.help), !has(.version) else { return }
    if let stray = values.keys.sorted().first(where: { name in
      !(command.options + Option.common).contains { $0.name == name }
    }) {
      throw UsageError("--\(stray) does not go with this command. Usage: \(command.usage)")
    }
    let given = Array(words.dropFirst())
    guard command.argument?.count.allows(given.count) ?? given.isEmpty else {
      let cause: String = given.isEmpty ? "Missing \(command.argument?.placeholder ?? "")." : "Too many arguments."
      throw UsageError("\(cause) Usage: \(command.usage)")
    }
    argument = given.joined(separator: " ")
    if let parameter = command.argument { try Self.check(argument, is: parameter, for: command.name) }
  }

  subscript(option: Option) -> String? { values[option.name] }

  func has(_ option: Option) -> Bool { values[option.name] != nil }

  func limit() throws(UsageError) -> Int? {
    guard let text = self[.limit] else { return nil }
    guard let number = Int(text), number > 0 else {
      throw UsageError("--limit takes a whole number above 0, such as 50.")
    }
    return number
  }

  func itemID() throws(UsageError) -> ItemID {
    if case .title(let id) = Link(argument) { return id }
    guard let id = ItemID(argument.trimmed), Kind.saveable.contains(id.kind) else {
      throw UsageError(
        "\"\(argument.singleLine)\" is not an id. Ids look like tmdb:movie:603; list and search print them.")
    }
    return id
  }

  static func list(named name: String) throws(UsageError) -> ListChoice {
    guard let list = ListChoice(name: name.trimmed) else {
      throw UsageError(Spelling.complaint(about: name, as: "list", among: ListChoice.names + ["playlist:ID"]))
    }
    return list
  }

  private static func option(_ word: String, takingFrom rest: inout ArraySlice<String>) throws(UsageError) -> (
    String, String
  ) {
    let parts: [Substring] = (word == "-h" ? "--help" : word).split(
      separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
    let known: [Option] = Option.common + Command.all.flatMap(\.options)
    guard let option = known.first(where: { "--" + $0.name == parts[0] }) else {
      throw UsageError(Spelling.complaint(about: String(parts[0]), as: "option", among: known.map { "--" + $0.name }))
    }
    guard let parameter = option.value else {
      guard parts.count == 1 else { throw UsageError("--\(option.name) takes no value.") }
      return (option.name, "")
    }
    guard let value = parts.count == 2 ? String(parts[1]) : rest.popFirst(), !value.isEmpty, !value.hasPrefix("--")
    else {
      throw UsageError("--\(option.name) needs a value: \(option.usage)")
    }
    try check(value, is: parameter, for: "--" + option.name)
    return (option.name, value)
  }

  private static func check(_ value: String, is parameter: Parameter, for name: String) throws(UsageError) {
    guard parameter.isClosed, !parameter.choices.contains(value) else { return }
    throw UsageError(Spelling.complaint(about: value, as: "value for \(name)", among: parameter.choices))
  }
}
