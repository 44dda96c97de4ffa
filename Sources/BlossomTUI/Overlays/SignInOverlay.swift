import Catalog
import Media
import Platform
import Terminal

/// Shows the code that signs Blossom in to a media server, until the user has entered it elsewhere.
struct SignInOverlay: Overlay {
  private static let width: Int = 60

  let kind: ServerAccount.Kind
  /// Nil until the server has given one.
  var code: ServerSignIn.Code?

  var hints: [Hint] { [] }

  func cancel(_ context: inout Context) { context.effects.append(.stopSigningIn) }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme = canvas.theme
    let instruction: String = code?.instruction ?? "Asking \(kind.name) for a code…"
    let lines: Int = instruction.wrapped(to: min(Self.width, context.size.width) - 4).count
    let gap: Int = if context.size.height >= 14 { 1 } else { 0 }
    let panel: Rect = context.panel(Size(Self.width, lines + 4 + 4 * gap))
    let inner: Rect = canvas.panel(panel, title: "Connect to \(kind.name)", theme.accent).inset(y: gap)
    canvas.paragraph(instruction, in: inner)
    guard let code else { return }
    canvas.text(code.text, in: inner.line(lines + gap), theme.accent.adding(.bold), .centre)
    canvas.text("Waiting for that…", in: inner.line(lines + 1 + 2 * gap), theme.muted, .centre)
  }
}

extension ChoiceOverlay {
  static var connecting: ChoiceOverlay {
    let jellyfin = Choice(label: "Jellyfin") { $0.overlay = FieldOverlay.jellyfinAddress }
    let plex = Choice(label: "Plex") { $0.signIn(.plex(address: nil), to: .plex) }
    return ChoiceOverlay(title: "Connect to your media server", choices: [jellyfin, plex])
  }
}

extension FieldOverlay {
  fileprivate static var jellyfinAddress: FieldOverlay {
    FieldOverlay(
      title: "Where is your Jellyfin?", prompt: "http://nas:8096", verb: "connect", field: TextField(limit: 2000)
    ) {
      text, context in
      guard !text.trimmed.isEmpty else { return "Type the address that you open it at." }
      context.signIn(.jellyfin(address: text), to: .jellyfin)
      return nil
    }
  }
}

extension Context {
  fileprivate mutating func signIn(_ way: ServerConnector.Way, to kind: ServerAccount.Kind) {
    effects.append(.signIn(way))
    overlay = SignInOverlay(kind: kind)
  }
}
