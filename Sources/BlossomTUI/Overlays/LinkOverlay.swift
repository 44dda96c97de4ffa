import Imaging
import Terminal

/// A link to take to another device: as a hyperlink, and as a QR code where that fits.
struct LinkOverlay: Overlay {
  private static let textWidth: Int = 34

  let url: String
  private let name: String
  private let reason: String
  private let code: QRCode?

  init(url: String, name: String, reason: String) {
    (self.url, self.name, self.reason, code) = (url, name, reason, QRCode(url))
  }

  var hints: [Hint] { [Hint(.copy, "copy the link"), Hint(.browse, "open in a browser")] }

  func coversFooter(_ context: Context) -> Bool { layout(context).panel.height == context.size.height }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    if action == .copy { context.copy(url) }
    if action == .browse { context.effects.append(.browse(url: url, name: name)) }
    return action == .open || action == .play ? .close : .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let (panel, codeSize): (Rect, Size?) = layout(context)
    var column: Rect = canvas.box(panel, title: name, canvas.theme.accent)
    if let code, let codeSize {
      code.draw(on: &canvas, in: Rect(x: column.x, y: column.y, width: codeSize.width, height: codeSize.height))
      column = column.dropping(left: codeSize.width + 2, top: 1)
    }
    // The link matters more than the reason, so it gets its lines first.
    let linkLines: Int = url.wrapped(to: column.width).count
    let reasonLines: Int = canvas.paragraph(reason, in: column.dropping(bottom: linkLines))
    canvas.link(url, in: column.dropping(top: min(reasonLines + 1, max(0, column.height - linkLines))))
    if codeSize == nil && code != nil {
      canvas.text(
        " enlarge for a QR code ", in: panel.line(panel.height - 1).inset(x: 2), canvas.theme.muted, .trailing)
    }
  }

  private func layout(_ context: Context) -> (panel: Rect, code: Size?) {
    let screen: Size = context.size
    if let size = code?.size(context.theme), size.height + 2 <= screen.height,
      size.width + 6 + Self.textWidth - 10 <= screen.width
    {
      let panel: Size = Size(size.width + 6 + max(Self.textWidth, min(url.columns, 60)), size.height + 2)
      return (panel.height < screen.height ? context.panel(panel) : Rect(screen).centring(panel), size)
    }
    let width: Int = min(screen.width, 76)
    return (context.panel(Size(width, reason.wrapped(to: width - 4).count + url.wrapped(to: width - 4).count + 3)), nil)
  }
}
