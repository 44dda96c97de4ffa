import Catalog
import Imaging
import Platform
import Terminal

/// One picture at one size.
struct PictureKey: Hashable, Sendable {
  enum Subject: Hashable, Sendable {
    case picture(Picture)
    case scene(TitleScene)
  }

  /// How a picture meets the page, whose colour each case holds.
  enum Border: Hashable, Sendable {
    case plain
    /// A faint line, where the picture has the page's own colour.
    case edge(RGB)
    /// On the left and at the bottom.
    case fade(RGB)
  }

  let subject: Subject
  let cells: Size
  var border: Border = .plain

  /// Every frame hashes a key for each card, so this leaves out what seldom tells two apart.
  func hash(into hasher: inout Hasher) {
    switch subject {
    case .picture(let picture): hasher.combine(picture.template.stableHash)
    case .scene(let scene): hasher.combine(scene)
    }
  }

  /// Decodes `file`, or paints the scene, and encodes it for the terminal. It is slow, so never call it on the main actor.
  func prepare(from file: Bytes = [], as format: PictureFormat) -> PreparedPicture? {
    let pixels: Size = format.pixels(for: cells)
    let aspect = Double(cells.width * format.cell.width) / Double(max(1, cells.height * format.cell.height))
    let hasGradients: Bool = format.kind != .blocks || format.depth == .direct
    var bitmap: Bitmap? =
      switch subject {
      case .picture: try? Bitmap.decode(file, filling: pixels.width, pixels.height, aspect: aspect)
      case .scene(let scene):
        scene.bitmap(width: pixels.width, height: pixels.height, aspect: aspect, hasGradients: hasGradients)
      }
    switch border {
    case .edge(let page): bitmap?.edge(against: page)
    case .fade(let page) where hasGradients:
      bitmap?.fadeLeft(into: page, share: 0.4)
      bitmap?.fadeBottom(into: page, share: 0.25)
    case .fade, .plain: break
    }
    return bitmap.map { format.prepare($0, cells: cells) }
  }
}
