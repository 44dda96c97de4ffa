import BlossomTUI
import Catalog
import Imaging
import Platform
import Terminal

/// Asks the terminal what it can do, as the app would, and shows a test picture.
@MainActor struct TerminalExam {
  /// How long the test picture stays if no key is pressed.
  private static let patience: Duration = .seconds(4)

  let workspace: Workspace

  func findings() async -> [Finding] {
    let term = Finding(.fine, "TERM", workspace.environment["TERM"]?.singleLine ?? "not set")
    guard StandardStream.input.isTerminal, StandardStream.output.isTerminal else {
      return [term, Finding(.advice, "terminal", "Not examined. Run blossom doctor in a terminal, without a pipe.")]
    }
    do { return [term] + Self.findings(about: try await showTestPicture()) } catch {
      return [term, Finding(.fault, "terminal", error.description)]
    }
  }

  static func findings(about terminal: Capabilities) -> [Finding] {
    let colours: String = [.direct: "24-bit", .indexed256: "256", .ansi16: "16"][terminal.depth] ?? "none"
    let cell: Size = terminal.pictures.cell
    var findings: [Finding] = [
      Finding(.fine, "path", (terminal.path + ["Blossom"]).joined(separator: " > ").singleLine),
      Finding(.fine, "colours", colours),
      Finding(.fine, "pictures", "\(terminal.pictures.kind.rawValue), cells of \(cell.width)x\(cell.height)."),
    ]
    if let advice = terminal.advice { findings.append(Finding(.advice, "to improve", advice)) }
    if terminal.isUTF8 {
      findings.append(Finding(.fine, "text", "UTF-8"))
    } else {
      findings.append(Finding(.advice, "text", "ASCII only. Fix: export LANG=C.UTF-8"))
    }
    if let delay = terminal.tmux?.escapeTime, delay > 50 {
      findings.append(Finding(.advice, "Esc key", "It takes \(delay) ms. Add to tmux.conf: set -s escape-time 10"))
    }
    return findings
  }

  private func showTestPicture() async throws(TerminalError) -> Capabilities {
    let events = AsyncStream<TerminalEvent>.makeStream()
    let session: TerminalSession = try workspace.config.openTerminal(environment: workspace.environment) {
      for event in $0 { events.continuation.yield(event) }
    }
    let timer: Task<Void, any Error> = Task {
      try await Task.sleep(for: Self.patience)
      events.continuation.finish()
    }
    defer {
      timer.cancel()
      session.close()
    }
    session.draw(Self.frame(size: session.size, session.capabilities))
    var isProbed: Bool = false
    var isDismissed: Bool = false
    for await event in events.stream {
      switch event {
      case .closed: return session.capabilities
      case .input: isDismissed = true
      case .probeFinished: isProbed = true
      case .resized, .capabilities: session.draw(Self.frame(size: session.size, session.capabilities))
      }
      if isProbed && isDismissed { break }
    }
    return session.capabilities
  }

  /// A disc on a sweep of colour: if it is not round, the cell size is wrong.
  private static func frame(size: Size, _ terminal: Capabilities) -> Frame {
    var frame = Frame(size: size)
    let format: PictureFormat = terminal.pictures
    let screen = Rect(size)
    let subject: String = format.kind == .none ? "pictures are off" : "a round disc"
    let heading: String = "Test picture (\(format.kind.rawValue)): \(subject). Any key goes on."
    frame.write(heading, x: 2, y: 1, style: .plain, clip: screen)
    guard format.kind != .none else { return frame }
    let cells = Size((12 * format.cell.height + format.cell.width / 2) / format.cell.width, 12)
    let pixels: Size = format.pixels(for: cells)
    var bitmap = Bitmap(
      width: pixels.width, height: pixels.height, bytes: Bytes(repeating: 0, count: pixels.width * pixels.height * 3))
    for y in 0..<pixels.height {
      for x in 0..<pixels.width {
        let across: Double = (Double(x) + 0.5) / Double(pixels.width)
        let down: Double = (Double(y) + 0.5) / Double(pixels.height)
        let sweep: RGB = RGB(hex: 0x34B46C).mixed(with: RGB(hex: 0x2050C0), across).mixed(
          with: RGB(hex: 0xC03070), down * 0.7)
        bitmap[x, y] = Math.hypot(across - 0.5, down - 0.5) < 0.35 ? RGB(hex: 0xFFF0C0) : sweep
      }
    }
    frame.place(format.prepare(bitmap, cells: cells), x: 2, y: 3, clip: screen)
    return frame
  }
}
