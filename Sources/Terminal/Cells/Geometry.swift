package struct Size: Hashable, Sendable {
  package var width: Int
  package var height: Int

  @inlinable package init(_ width: Int, _ height: Int) {
    self.width = width
    self.height = height
  }
}

/// Cells, counted from 0 at the top left.
package struct Rect: Hashable, Sendable {
  package var x: Int
  package var y: Int
  package var width: Int
  package var height: Int

  /// A negative width or height makes an empty rectangle.
  @inlinable package init(x: Int, y: Int, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = max(0, width)
    self.height = max(0, height)
  }

  @inlinable package init(_ size: Size) { self.init(x: 0, y: 0, width: size.width, height: size.height) }

  @inlinable package var size: Size { Size(width, height) }
  @inlinable package var maxX: Int { x + width }
  @inlinable package var maxY: Int { y + height }
  @inlinable package var isEmpty: Bool { width == 0 || height == 0 }

  @inlinable package func contains(x: Int, y: Int) -> Bool { x >= self.x && x < maxX && y >= self.y && y < maxY }

  @inlinable package func intersection(_ other: Rect) -> Rect {
    let left: Int = max(x, other.x)
    let top: Int = max(y, other.y)
    return Rect(x: left, y: top, width: min(maxX, other.maxX) - left, height: min(maxY, other.maxY) - top)
  }

  @inlinable package func inset(x across: Int = 0, y down: Int = 0) -> Rect {
    Rect(x: x + across, y: y + down, width: width - 2 * across, height: height - 2 * down)
  }

  @inlinable package func dropping(left: Int = 0, top: Int = 0, right: Int = 0, bottom: Int = 0) -> Rect {
    Rect(x: x + left, y: y + top, width: width - left - right, height: height - top - bottom)
  }

  /// One line of this rectangle, empty if it has no such line.
  @inlinable package func line(_ offset: Int) -> Rect {
    let hasLine: Bool = offset >= 0 && offset < height
    return Rect(x: x, y: y + offset, width: width, height: hasLine ? 1 : 0)
  }

  @inlinable package func centring(_ inner: Size) -> Rect {
    let fitted = Size(min(inner.width, width), min(inner.height, height))
    return Rect(
      x: x + (width - fitted.width) / 2, y: y + (height - fitted.height) / 2, width: fitted.width,
      height: fitted.height)
  }
}
