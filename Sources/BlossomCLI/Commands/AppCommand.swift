import BlossomTUI

extension Command {
  private static let tab: Option = .init(
    name: "tab", value: .oneOf(Tab.allCases.map(\.rawValue)), summary: "the tab to start on")

  static let app: Command = .init(name: "", summary: "browse, full screen", options: [tab]) { invocation in
    try await Workspace(invocation).app.run(.tab(invocation[tab].flatMap(Tab.init) ?? .home))
  }
}

extension Workspace {
  var app: App {
    App(
      config: config, catalog: catalog, library: library, environment: environment, warnings: warnings,
      optionsToPassOn: optionsToPassOn)
  }
}
