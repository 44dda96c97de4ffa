import Platform

/// Opaque pixels, three bytes each, row by row.
package struct Bitmap: Equatable, Sendable {
  package let width: Int
  package let height: Int
  package var bytes: Bytes

  package init(width: Int, height: Int, bytes: Bytes) {
    precondition(bytes.count == width * height * 3)
    self.width = width
    self.height = height
    self.bytes = bytes
  }

  package subscript(x: Int, y: Int) -> RGB {
    get {
      let start: Int = (y * width + x) * 3
      return RGB(bytes[start], bytes[start + 1], bytes[start + 2])
    }
    set {
      let start: Int = (y * width + x) * 3
      bytes[start] = newValue.red
      bytes[start + 1] = newValue.green
      bytes[start + 2] = newValue.blue
    }
  }
}
