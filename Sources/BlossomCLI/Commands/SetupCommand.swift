extension Command {
  static let setup: Command = .init(
    name: "setup", summary: "enter your keys, and choose your region and streaming services"
  ) { invocation in
    try await KeySetup(invocation).run()
  }
}
