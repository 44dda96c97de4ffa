import CImageCodecs
import Platform

package enum JPEG {
  static let signature: Bytes = [0xFF, 0xD8, 0xFF]

  /// Each scan of a progressive file walks the whole picture, so a small file can ask for minutes of work.
  private static let scannedPixelLimit: Int = 1_000_000_000

  /// The starts of libjpeg's warnings about files that still decode whole.
  private static let harmlessWarnings: [String] = ["Warning: unknown JFIF", "Invalid SOS", "Unknown Adobe"]

  static func decode(_ file: Bytes, for crop: Crop) throws(ImageError) -> Bitmap {
    guard let decoder = tjInitDecompress() else { throw .unreadable }
    defer { tjDestroy(decoder) }
    var fullWidth: Int32 = 0
    var fullHeight: Int32 = 0
    var sampling: Int32 = 0
    var space: Int32 = 0
    // This call also fails on unusual sampling that decodes well, so only the size that it finds is checked.
    tjDecompressHeader3(decoder, file, UInt(file.count), &fullWidth, &fullHeight, &sampling, &space)
    try Bitmap.checkSize(Int(fullWidth), Int(fullHeight))
    let area = Int(fullWidth) * Int(fullHeight)
    guard area < 1_000_000 || scans(in: file) * area <= scannedPixelLimit else { throw .tooLarge }

    // Only halvings have vector code, which makes them quicker than the closer scales between them.
    let scale: Double = crop.leastScale(of: Int(fullWidth), Int(fullHeight))
    let divisor: Int = [8, 4, 2].first { scale * Double($0) <= 1 } ?? 1
    let width: Int = (Int(fullWidth) + divisor - 1) / divisor
    let height: Int = (Int(fullHeight) + divisor - 1) / divisor
    let isInk: Bool = space == TJCS_CMYK.rawValue || space == TJCS_YCCK.rawValue
    let format: TJPF = if isInk { TJPF_CMYK } else { TJPF_RGB }
    let channels: Int = if isInk { 4 } else { 3 }
    var pixels = Bytes(repeating: 0, count: width * height * channels)
    let status: Int32 = tjDecompress2(
      decoder, file, UInt(file.count), &pixels, Int32(width), 0, Int32(height),
      format.rawValue, TJFLAG_LIMITSCANS)
    if status != 0 {
      let message = String(cString: tjGetErrorStr2(decoder))
      let isPadded: Bool = message.split(separator: " ").contains("extraneous")
      guard isPadded || harmlessWarnings.contains(where: message.hasPrefix) else { throw .unreadable }
    }
    // Inks are stored inverted, so black scales the other three just as alpha would.
    if isInk { return Bitmap(width: width, height: height, scaledByFourth: pixels) }
    return Bitmap(width: width, height: height, bytes: pixels)
  }

  package static func encode(_ bitmap: Bitmap) -> Bytes? {
    guard let encoder = tjInitCompress() else { return nil }
    defer { tjDestroy(encoder) }
    var file: UnsafeMutablePointer<UInt8>?
    var count: UInt = 0
    defer { tjFree(file) }
    let status: Int32 = tjCompress2(
      encoder, bitmap.bytes, Int32(bitmap.width), 0, Int32(bitmap.height), TJPF_RGB.rawValue, &file, &count,
      Int32(TJSAMP_444.rawValue), 90, 0)
    guard status == 0 else { return nil }
    return Bytes(UnsafeBufferPointer(start: file, count: Int(count)))
  }

  private static func scans(in file: Bytes) -> Int {
    zip(file, file.dropFirst()).count { $0 == 0xFF && $1 == 0xDA }
  }
}
