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
    let term: Finding = Finding(.fine, "TERM", workspace.environment["TERM"]?.singleLine ?? "not set")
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
      Finding(.fine, "name", terminal.terminalName?.singleLine ?? "not given"),
      terminal.depth == .direct
        ? Finding(.fine, "colours", colours)
        : Finding(.advice, "colours", "\(colours). If your terminal has 24-bit colour: export COLORTERM=truecolor"),
      terminal.isUTF8
        ? Finding(.fine, "text", "UTF-8") : Finding(.advice, "text", "ASCII only. Fix: export LANG=C.UTF-8"),
      Finding(
        terminal.pictureAdvice == nil ? .fine : .advice, "pictures",
        "\(terminal.pictures.kind.rawValue), cells of \(cell.width)x\(cell.height). \(terminal.pictureAdvice ?? "")"
          .trimmed),
    ]
    guard let tmux = terminal.tmux else { return findings }
    func setting(_ subject: String, _ isRight: Bool, fix: String) -> Finding {
      isRight ? Finding(.fine, subject, "fine") : Finding(.advice, subject, "Add to tmux.conf: \(fix)")
    }
    findings += [
      Finding(.fine, "tmux", tmux.version.singleLine),
      setting("passthrough", tmux.allowsPassthrough, fix: "set -g allow-passthrough on"),
      setting("tmux colour", tmux.hasRGB, fix: "set -as terminal-features ',*:RGB'"),
      setting("focus-events", tmux.hasFocusEvents, fix: "set -g focus-events on"),
      setting("escape-time", tmux.escapeTime ?? 0 <= 50, fix: "set -s escape-time 10"),
    ]
    return findings
  }

  private func showTestPicture() async throws(TerminalError) -> Capabilities {
    let (events, sender): (AsyncStream<TerminalEvent>, AsyncStream<TerminalEvent>.Continuation) =
      AsyncStream.makeStream()
    let session: TerminalSession = try workspace.config.openTerminal(environment: workspace.environment) {
      for event in $0 { sender.yield(event) }
    }
    let timer: Task<Void, any Error> = Task {
      try await Task.sleep(for: Self.patience)
      sender.finish()
    }
    defer {
      timer.cancel()
      session.close()
    }
    session.draw(Self.frame(size: session.size, session.capabilities))
    var (isProbed, isDismissed): (Bool, Bool) = (false, false)
    for await event in events {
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
    var frame: Frame = Frame(size: size)
    let (format, screen): (PictureFormat, Rect) = (terminal.pictures, Rect(size))
    frame.write(
      "Test picture (\(format.kind.rawValue)): a round disc. Any key goes on.", x: 2, y: 1, style: .plain, clip: screen)
    guard format.kind != .none else { return frame }
    let cells: Size = Size((12 * format.cell.height + format.cell.width / 2) / format.cell.width, 12)
    let pixels: Size = format.pixels(for: cells)
    var bitmap: Bitmap = Bitmap(
      width: pixels.width, height: pixels.height, bytes: Bytes(repeating: 0, count: pixels.width * pixels.height * 3))
    for y in 0..<pixels.height {
      for x in 0..<pixels.width {
        let (across, down): (Double, Double) = (
          (Double(x) + 0.5) / Double(pixels.width), (Double(y) + 0.5) / Double(pixels.height)
        )
        let sweep: RGB = RGB(hex: 0x34B46C).mixed(with: RGB(hex: 0x2050C0), across).mixed(
          with: RGB(hex: 0xC03070), down * 0.7)
        bitmap[x, y] = Math.hypot(across - 0.5, down - 0.5) < 0.35 ? RGB(hex: 0xFFF0C0) : sweep
      }
    }
    frame.place(format.prepare(bitmap, cells: cells), x: 2, y: 3, clip: screen)
    return frame
  }
}
