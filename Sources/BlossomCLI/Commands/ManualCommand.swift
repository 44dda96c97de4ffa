extension Command {
  static let manual: Command = .init(
    name: "manual", summary: "print the man page, or the reference of keys and commands",
    argument: .oneOf(["man", "markdown"])
  ) { invocation in
    try Console.print(invocation.argument == "man" ? Manual.manPage : Manual.reference)
  }
}
