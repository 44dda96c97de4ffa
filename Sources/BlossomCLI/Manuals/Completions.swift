import Platform

/// Completion scripts, written from the list of commands.
enum Completions {
  enum Shell: String, CaseIterable {
    case bash, zsh, fish
  }

  /// What the scripts ask Blossom for as the user types.
  enum Names: String, CaseIterable {
    case titles, lists

    fileprivate init?(for parameter: Parameter?) {
      guard let parameter, parameter.isTitle || parameter.takesOwnLists else { return nil }
      self = if parameter.isTitle { .titles } else { .lists }
    }

    fileprivate func command(startingWith word: String) -> String {
      "blossom completions \(rawValue) --start \"=\(word)\" 2>/dev/null"
    }
  }

  private static var commands: [Command] { Command.all.filter { !$0.name.isEmpty } }
  private static var names: [String] { commands.map(\.name) }

  static func script(for shell: Shell) -> String {
    switch shell {
    case .bash: bash
    case .zsh: zsh
    case .fish: fish
    }
  }

  private static var bash: String {
    func offer(_ parameter: Parameter?, plus more: [String] = []) -> String {
      let files: String = parameter?.isFile == true ? "-f " : ""
      let words: String = ((parameter?.choices ?? []) + more).joined(separator: " ")
      let own: String = Names(for: parameter).map { "; " + $0.command(startingWith: "$word") } ?? ""
      return "mapfile -t COMPREPLY < <(compgen \(files)-W '\(words)' -- \"$word\"\(own))"
    }
    func flags(_ command: Command) -> [String] { (command.options + Option.common).map { "--" + $0.name } }
    func values(of options: [Option], under pattern: String) -> [String] {
      options.filter { $0.value != nil }.map { "    \(pattern):--\($0.name)) \(offer($0.value)); return ;;" }
    }
    // Two commands may give one name different values.
    let own: [String] = commands.flatMap { values(of: $0.options, under: $0.name) }
    let beforeAny: [String] = values(of: Command.all.flatMap(\.options).uniqued(by: \.name), under: "")
    let valued: [String] = values(of: Option.common, under: "*") + own + beforeAny
    let arguments: [String] = commands.map {
      "    \($0.name)) \(offer($0.argument, plus: ($0.secondArgument?.choices ?? []) + flags($0))) ;;"
    }
    return """
      # shellcheck shell=bash
      _blossom() {
        local word=${COMP_WORDS[COMP_CWORD]} command='' earlier
        for earlier in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
          case $earlier in \(names.joined(separator: "|"))) command=$earlier; break ;; esac
        done
        case $command:${COMP_WORDS[COMP_CWORD-1]} in
      \(valued.joined(separator: "\n"))
        esac
        case $command in
      \(arguments.joined(separator: "\n"))
          *) \(offer(nil, plus: names + flags(.app))) ;;
        esac
      }
      complete -o filenames -F _blossom blossom
      """
  }

  private static var zsh: String {
    func value(_ parameter: Parameter) -> String {
      if let names = Names(for: parameter) {
        let own = "compadd -M 'm:{a-z}={A-Z}' -- ${(f)\"$(\(names.command(startingWith: "$PREFIX")))\"}"
        return ":value:{\(own) \(parameter.choices.joined(separator: " "))\(parameter.isFile ? "; _files" : "")}"
      }
      if parameter.isFile { return ":value:_files" }
      return ":value:(\(parameter.choices.joined(separator: " ")))"
    }
    func specs(_ command: Command) -> String {
      let options: [String] = (command.options + Option.common).map {
        "--\($0.name)[\($0.summary)]" + ($0.value.map(value) ?? "")
      }
      let arguments: [String] = command.parameters.enumerated().map { index, parameter in
        let place: String = parameter.count == .atLeastOne ? "*" : String(index + 1)
        return place + value(parameter)
      }
      return (options + arguments).map(\.forShell).joined(separator: " ")
    }
    return """
      #compdef blossom
      local state line
      local -a commands=(\(commands.map { "\($0.name):\($0.summary)".forShell }.joined(separator: " ")))
      _arguments \(specs(.app)) '1: :->command' '*:: :->rest'
      case $state in
        command) _describe command commands ;;
        rest)
          case $line[1] in
      \(commands.map { "      \($0.name)) _arguments \(specs($0)) ;;" }.joined(separator: "\n"))
          esac ;;
      esac
      """
  }

  private static var fish: String {
    func offer(_ parameter: Parameter) -> String {
      let own: [String] = Names(for: parameter).map { ["(blossom completions \($0.rawValue) 2>/dev/null)"] } ?? []
      let words: String = " -a \((parameter.choices + own).joined(separator: " ").forShell)"
      guard parameter.isFile else { return words }
      return if own.isEmpty { " -F" } else { " -F" + words }
    }
    func line(_ option: Option, when condition: String) -> String {
      var text: String = "complete -c blossom\(condition) -l \(option.name)"
      if let value = option.value {
        text += value.isFile ? " -r" : " -x"
        text += offer(value)
      }
      return "\(text) -d \(option.summary.forShell)"
    }
    let atStart: String = " -n 'not __fish_seen_subcommand_from \(names.joined(separator: " "))'"
    let lines: [String] = commands.flatMap { command in
      let within: String = " -n '__fish_seen_subcommand_from \(command.name)'"
      return ["complete -c blossom\(atStart) -a \(command.name) -d \(command.summary.forShell)"]
        + command.parameters.map { "complete -c blossom\(within)\(offer($0))" }
        + command.options.map { line($0, when: within) }
    }
    let options: [String] =
      Option.common.map { line($0, when: "") } + Command.app.options.map { line($0, when: atStart) }
    return (["complete -c blossom -f"] + options + lines).joined(separator: "\n")
  }
}
