import Catalog
import Platform
import Settings
import Terminal

/// Asks for a TMDB key, which it never shows, and stays until TMDB has answered.
struct KeyOverlay: Overlay {
  /// A read token has about 240 characters.
  private var field: TextField = .init(limit: 2000)
  private var problem: String?
  private var isChecking: Bool = false

  init(problem: String? = nil) { self.problem = problem }

  var isTyping: Bool { true }
  var hints: [Hint] { if isChecking { [] } else { [Hint(key: "Enter", "check and store")] } }

  mutating func type(_ input: Input, _ context: inout Context) -> OverlayOutcome? {
    guard input != .key(.escape) else { return nil }
    guard !isChecking else { return .stay }
    guard input == .key(.enter) else {
      problem = if field.take(input) == .tooLong { "That is too long for a key." } else { nil }
      return .stay
    }
    guard let key = Keys.secret(from: field.text) else {
      problem = "Paste the API key, or the read access token."
      return .stay
    }
    isChecking = true
    context.effects.append(.setUp(.addKey(key)))
    return .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    var explanation = "\(Words.whatAKeyAdds)\nGet one at \(Service.tmdb.keyPage ?? "")"
    if context.secrets.contains(.tmdbAPIKey) { explanation = "You have a key. Another one takes its place." }
    if let address = context.unusualKeyAddress { explanation += "\nIt will be sent to \(address), as keys.json says." }
    let line: Rect = canvas.fieldPanel(title: "Add a TMDB key", explanation: explanation, problem: problem, context)
    guard !isChecking else {
      canvas.text("Asking TMDB…", in: line, canvas.theme.accent)
      return
    }
    let dots = TextField("•".repeated(field.text.count), limit: field.limit)
    dots.draw(on: &canvas, in: line, prompt: "Paste it here. It is not shown", isFocused: true)
  }
}
