extension Command {
  static let completions: Command = .init(
    name: "completions", summary: "print a shell's completion script",
    argument: .oneOf(Completions.Shell.allCases.map(\.rawValue))
  ) { invocation in
    if let shell = Completions.Shell(rawValue: invocation.argument) {
      try Console.print(Completions.script(for: shell))
    }
  }
}
