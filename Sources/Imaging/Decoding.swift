import Platform

package enum ImageError: Error, Sendable {
  case unreadable, tooLarge
}

extension Bitmap {
  private static let fileLimit: Int = 16 << 20
  private static let pixelLimit: Int = 50_000_000

  /// Decodes a JPEG, PNG or WebP file to exactly `width` by `height`, cropped about its centre to `aspect`.
  ///
  /// `aspect` is the true width over height of the area to fill, whose pixels need not be square. Nil means they are.
  package static func decode(
    _ file: Bytes, filling width: Int, _ height: Int, aspect: Double? = nil
  ) throws(ImageError) -> Bitmap {
    guard file.count <= fileLimit else { throw .tooLarge }
    try checkSize(width, height)
    let crop = Crop(width: width, height: height, aspect: aspect)
    let source: Bitmap
    if file.starts(with: JPEG.signature) {
      source = try JPEG.decode(file, for: crop)
    } else if file.starts(with: PNG.signature) {
      source = try PNG.decode(file)
    } else if file.starts(with: WebP.signature) {
      source = try WebP.decode(file, for: crop)
    } else {
      throw .unreadable
    }
    let kept: (width: Double, height: Double) = crop.kept(of: source.width, source.height)
    return source.resampled(centre: kept, width: width, height: height)
  }

  static func checkSize(_ width: Int, _ height: Int) throws(ImageError) {
    guard width > 0, height > 0 else { throw .unreadable }
    guard width <= pixelLimit / height else { throw .tooLarge }
  }
}
