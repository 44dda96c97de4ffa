import Catalog
import Library
import Platform

/// A command line, parsed and checked.
struct Invocation: Sendable {
  let command: Command
  /// The command's argument. The words of a query are joined.
  var argument: String { argumentWords.joined(separator: " ") }
  private(set) var argumentWords: [String] = []
  /// Empty if there is none. Its words are joined, as in `S2 E4`.
  private(set) var secondArgument: String = ""
  let environment: [String: String]
  /// It touches no file until it is used. In a dry run it works on a copy, so that even an old format stays as it is.
  private(set) var library: LibraryStore
  private var values: [String: String] = [:]

  /// Options may stand before or after the command, as `--name value` or `--name=value`.
  init(_ arguments: [String], environment: [String: String] = [:]) throws(UsageError) {
    self.environment = environment
    library = LibraryStore(path: Paths(environment: environment).downloads)
    var words: [String] = []
    var rest: ArraySlice<String> = arguments[...]
    while let word = rest.popFirst() {
      if word == "--" {
        words += rest
        break
      } else if word.hasPrefix("-") && word != "-" {
        let option: Option = try Self.option(word, among: words + rest)
        guard !option.isOnce || values[option.name] == nil else {
          throw UsageError("--\(option.name) can be given only once.")
        }
        values[option.name] = try Self.value(of: option, in: word, takingFrom: &rest)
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
    if values["dry-run"] != nil { library = library.rehearsal() }
    guard !has(.help), !has(.version) else { return }
    let allowed: [String] = (command.options + Option.common).map(\.name)
    if let stray = values.keys.sorted().first(where: { !allowed.contains($0) }) {
      throw UsageError("--\(stray) does not go with this command. Usage: \(command.usage)")
    }
    try take(Array(words.dropFirst()))
  }

  subscript(option: Option) -> String? { values[option.name] }

  func has(_ option: Option) -> Bool { values[option.name] != nil }

  private mutating func take(_ words: [String]) throws(UsageError) {
    let given: [String] = withNameJoined(words)
    guard let first = command.argument else {
      guard given.isEmpty else { throw UsageError("Too many arguments. Usage: \(command.usage)") }
      return
    }
    guard let second = command.secondArgument else {
      argumentWords = try checked(given, as: first)
      return
    }
    argumentWords = try checked(Array(given.prefix(1)), as: first)
    secondArgument = try checked(Array(given.dropFirst()), as: second).joined(separator: " ")
    // A script's unset variable must not widen a change from one episode to the whole show.
    guard given.count == 1 || !secondArgument.trimmed.isEmpty else {
      throw UsageError("An argument is empty. Usage: \(command.usage)")
    }
  }

  /// A name needs no quotes where it is clear at which word it ends, as in `watch ted lasso S1E2`.
  private func withNameJoined(_ words: [String]) -> [String] {
    guard let first = command.argument, first.isTitle, first.count == .one, words.count > 1, words[0] != "-",
      TitleArgument(words[0])?.isName == true, !words.contains("")
    else { return words }
    guard !words[0].contains(" ") else {
      // The name was in quotes, so only its year can follow.
      let isYear: Bool = words[1].count == 4 && words[1].allSatisfy(\.isNumber)
      return if isYear { [words[0] + " " + words[1]] + words.dropFirst(2) } else { words }
    }
    var end: Int = words.count
    if let second = command.secondArgument {
      guard let fits = second.fits else { return words }
      end = words.indices.dropFirst().first { fits(words[$0...].joined(separator: " ")) } ?? end
    }
    return [words[..<end].joined(separator: " ")] + words[end...]
  }

  private func checked(_ words: [String], as parameter: Parameter) throws(UsageError) -> [String] {
    guard parameter.count.allows(words.count) else {
      let cause: String = if words.isEmpty { "Missing \(parameter.placeholder)." } else { "Too many arguments." }
      throw UsageError("\(cause) Usage: \(command.usage)")
    }
    try Self.check(words.joined(separator: " "), is: parameter, for: command.name)
    return words
  }

  /// Commands give some names different meanings, as with `--list`, so the first command among `words` decides.
  private static func option(_ word: String, among words: [String]) throws(UsageError) -> Option {
    let flag: String = if word == "-h" { "--help" } else { String(word.prefix { $0 != "=" }) }
    // The app starts sooner if no other command has to be set up.
    if let common = Option.common.first(where: { "--" + $0.name == flag }) { return common }
    let named: [Command] = words.compactMap { word in Command.all.first { $0.name == word } }
    let known: [Option] = Option.common + (named + Command.all).flatMap(\.options)
    guard let option = known.first(where: { "--" + $0.name == flag }) else {
      throw UsageError(Spelling.complaint(about: flag, as: "option", among: known.map { "--" + $0.name }))
    }
    return option
  }

  private static func value(of option: Option, in word: String, takingFrom rest: inout ArraySlice<String>)
    throws(UsageError) -> String
  {
    let attached: String? = word.firstIndex(of: "=").map { String(word[$0...].dropFirst()) }
    guard let parameter = option.value else {
      guard attached == nil else { throw UsageError("--\(option.name) takes no value.") }
      return ""
    }
    let value: String = attached ?? rest.popFirst() ?? ""
    let isNextOption: Bool = attached == nil && value.hasPrefix("--")
    guard !value.isEmpty, !isNextOption else {
      throw UsageError("--\(option.name) needs a value: \(option.usage)")
    }
    try check(value, is: parameter, for: "--" + option.name)
    return value
  }

  private static func check(_ value: String, is parameter: Parameter, for name: String) throws(UsageError) {
    guard parameter.isClosed, !parameter.choices.contains(value) else { return }
    throw UsageError(Spelling.complaint(about: value, as: "value for \(name)", among: parameter.choices))
  }
}
