import CImageCodecs
import Platform

package enum PNG {
  static let signature: Bytes = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]

  static func decode(_ file: Bytes) throws(ImageError) -> Bitmap {
    guard file.count >= 24 else { throw .unreadable }
    let width: Int = file[16..<20].reduce(0) { $0 << 8 | Int($1) }
    let height: Int = file[20..<24].reduce(0) { $0 << 8 | Int($1) }
    try Bitmap.checkSize(width, height)
    var pixels: Bytes = []
    let isRead: Bool = withImage { image in
      file.withUnsafeBytes { file in
        guard png_image_begin_read_from_memory(image, file.baseAddress, file.count) != 0,
          image.pointee.width == width, image.pointee.height == height
        else { return false }
        image.pointee.format = PNG_FORMAT_FLAG_COLOR
        image.pointee.flags |= UInt32(PNG_IMAGE_FLAG_16BIT_sRGB)
        pixels = Bytes(repeating: 0, count: width * height * 3)
        var black = png_color()
        return png_image_finish_read(image, &black, &pixels, 0, nil) != 0
      }
    }
    guard isRead else { throw .unreadable }
    return Bitmap(width: width, height: height, bytes: pixels)
  }

  package static func encode(_ bitmap: Bitmap) -> Bytes? {
    withImage { image in
      image.pointee.width = UInt32(bitmap.width)
      image.pointee.height = UInt32(bitmap.height)
      image.pointee.format = PNG_FORMAT_FLAG_COLOR
      image.pointee.flags = UInt32(PNG_IMAGE_FLAG_FAST)
      var count: Int = bitmap.bytes.count * 9 / 8 + 2 * bitmap.height + 1024
      var file = Bytes(repeating: 0, count: count)
      guard png_image_write_to_memory(image, &file, &count, 0, bitmap.bytes, 0, nil) != 0 else { return nil }
      return Bytes(file[..<count])
    }
  }

  /// libpng keeps the address of its control block, which must therefore stay put between calls.
  private static func withImage<Result>(_ body: (UnsafeMutablePointer<png_image>) -> Result) -> Result {
    var image = png_image()
    image.version = UInt32(PNG_IMAGE_VERSION)
    return withUnsafeMutablePointer(to: &image) { image in
      defer { png_image_free(image) }
      return body(image)
    }
  }
}
