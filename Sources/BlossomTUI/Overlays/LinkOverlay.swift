import Settings
import Terminal

/// A link to take to another device: as a hyperlink, and as a QR code where that fits.
struct LinkOverlay: Overlay {
  private static let textWidth: Int = 34
  private static let leastTextWidth: Int = 24

  let url: String
  private let name: String
  private let reason: String
  private let code: QRCode?
  private var isFile: Bool = false

  init(url: String, name: String, reason: String) {
    self.url = url
    self.name = name
    self.reason = if QRCode.isAvailable { reason } else { Words.withoutCode(reason) }
    code = QRCode(url)
  }

  /// For one of the user's files, which no phone or browser could open.
  init(place: String, name: String, reason: String) {
    url = place.singleLine
    self.name = name
    self.reason = reason
    code = nil
    isFile = true
  }

  var hints: [Hint] {
    isFile ? [Hint(.copy, "copy it")] : [Hint(.copy, "copy the link"), Hint(.browse, "open in a browser")]
  }

  func coversFooter(_ context: Context) -> Bool { panel(context).height == context.size.height }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    switch action {
    case .copy: context.copy(url)
    case .browse where !isFile: context.effects.append(.browse(url: url, name: name))
    case .open, .play: return .close
    default: break
    }
    return .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let panel: Rect = panel(context)
    let codeSize: Size? = codeSize(context)
    var column: Rect = canvas.panel(panel, title: name, canvas.theme.accent)
    if let code, let codeSize {
      code.draw(on: &canvas, in: Rect(x: column.x, y: column.y, width: codeSize.width, height: codeSize.height))
      column = column.dropping(left: codeSize.width + 2, top: 1)
    }
    // The link matters more than the reason, so it gets its lines first.
    let linkLines: Int = url.wrapped(to: column.width).count
    let reasonLines: Int = canvas.paragraph(reason, in: column.dropping(bottom: linkLines))
    let place: Rect = column.dropping(top: min(reasonLines + 1, max(0, column.height - linkLines)))
    if isFile { canvas.paragraph(url, in: place, canvas.theme.accent) } else { canvas.link(url, in: place) }
    if codeSize == nil && code != nil {
      canvas.text(
        " enlarge for a QR code ", in: panel.line(panel.height - 1).inset(x: 2), canvas.theme.muted, .trailing)
    }
  }

  /// Nil where the code does not fit.
  private func codeSize(_ context: Context) -> Size? {
    guard let size = code?.size(context.theme), size.height + 2 <= context.size.height else { return nil }
    guard size.width + 6 + Self.leastTextWidth <= context.size.width else { return nil }
    return size
  }

  private func panel(_ context: Context) -> Rect {
    guard let code = codeSize(context) else {
      let width: Int = min(context.size.width, 76)
      let lines: Int = reason.wrapped(to: width - 4).count + url.wrapped(to: width - 4).count
      return context.panel(Size(width, lines + 3))
    }
    let size = Size(code.width + 6 + url.columns.clamped(Self.textWidth, 60), code.height + 2)
    guard size.height < context.size.height else { return Rect(context.size).centring(size) }
    return context.panel(size)
  }
}
