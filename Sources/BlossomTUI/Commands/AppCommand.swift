import Catalog

extension Command {
  private static let tab: Option = Option(
    name: "tab", value: .oneOf(Tab.allCases.map(\.rawValue)), summary: "the tab to start on")

  static let app: Command = Command(name: "", summary: "browse, full screen", options: [tab]) { invocation in
    let workspace: Workspace = try Workspace(invocation)
    try await Runtime.run(in: workspace) { context in
      AppState(
        context, tab: invocation[tab].flatMap(Tab.init) ?? .home, lastSearch: .read(from: workspace.paths.lastSearch))
    }
  }
}
