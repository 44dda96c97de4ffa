import CImageCodecs
import Imaging
import Platform
import Testing

private let red = RGB(200, 30, 30)
private let green = RGB(30, 200, 30)
private let blue = RGB(30, 30, 200)

/// Three upright stripes, each 32 pixels square.
private func stripes(alpha: UInt8? = nil) -> Bytes {
  (0..<96 * 32).flatMap { pixel -> Bytes in
    let color = [red, green, blue][pixel % 96 / 32]
    return [color.red, color.green, color.blue] + (alpha.map { [$0] } ?? [])
  }
}

private func jpeg(_ pixels: Bytes = stripes(), format: TJPF = TJPF_RGB, sampling: TJSAMP = TJSAMP_420, flags: Int32 = 0)
  -> Bytes
{
  let encoder = tjInitCompress()
  var file: UnsafeMutablePointer<UInt8>?
  var count: UInt = 0
  defer {
    tjFree(file)
    tjDestroy(encoder)
  }
  tjCompress2(encoder, pixels, 96, 0, 32, format.rawValue, &file, &count, Int32(sampling.rawValue), 95, flags)
  return Bytes(UnsafeBufferPointer(start: file, count: Int(count)))
}

private func png(alpha: UInt8 = 255) -> Bytes {
  var image = png_image()
  (image.version, image.width, image.height) = (1, 96, 32)
  image.format = PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA
  var file = Bytes(repeating: 0, count: 20_000)
  var count = file.count
  png_image_write_to_memory(&image, &file, &count, 0, stripes(alpha: alpha), 0, nil)
  return Bytes(file[..<count])
}

private func webp(alpha: UInt8 = 255) -> Bytes {
  var file: UnsafeMutablePointer<UInt8>?
  let count = WebPEncodeLosslessRGBA(stripes(alpha: alpha), 96, 32, 96 * 4, &file)
  defer { WebPFree(file) }
  return Bytes(UnsafeBufferPointer(start: file, count: count))
}

private func isClose(_ left: RGB, _ right: RGB) -> Bool {
  zip([left.red, left.green, left.blue], [right.red, right.green, right.blue]).allSatisfy { abs(Int($0) - Int($1)) < 9 }
}

private func claiming(side: Int, _ jpeg: Bytes) throws -> Bytes {
  var file = jpeg
  let frame = try #require(file.indices.dropLast().first { file[$0] == 0xFF && [0xC0, 0xC2].contains(file[$0 + 1]) })
  let size = [UInt8(side >> 8), UInt8(side & 255)]
  file.replaceSubrange(frame + 5..<frame + 9, with: size + size)
  return file
}

@Suite struct DecodingTests {
  static let files: [String: Bytes] = [
    "jpeg": jpeg(), "progressive": jpeg(flags: TJFLAG_PROGRESSIVE), "png": png(), "webp": webp(),
    "cmyk": jpeg(stripes(alpha: 255), format: TJPF_CMYK, sampling: TJSAMP_444),
  ]

  @Test(arguments: files.keys.sorted(), [(21, 7), (96, 32), (150, 50)])
  func decodesToTheSizeAsked(name: String, size: (Int, Int)) throws {
    let bitmap = try Bitmap.decode(try #require(Self.files[name]), filling: size.0, size.1)
    #expect((bitmap.width, bitmap.height) == size)
    for (index, color) in [red, green, blue].enumerated() {
      #expect(isClose(bitmap[size.0 * (2 * index + 1) / 6, size.1 / 2], color))
    }
  }

  @Test func cropsToTheTrueAspectAndNotThePixelCount() throws {
    let bitmap = try Bitmap.decode(png(), filling: 16, 4, aspect: 1)
    #expect(bitmap == Bitmap(width: 16, height: 4, color: green))
  }

  @Test(arguments: [0, -1, .nan, .infinity, 1e-300, 1e300]) func survivesAnyAspect(aspect: Double) throws {
    #expect(try Bitmap.decode(jpeg(), filling: 5, 5, aspect: aspect).bytes.count == 75)
  }

  @Test func decodesGrey() throws {
    let file = jpeg(Bytes(repeating: 90, count: 96 * 32), format: TJPF_GRAY, sampling: TJSAMP_GRAY)
    #expect(isClose(try Bitmap.decode(file, filling: 3, 1)[1, 0], RGB(90, 90, 90)))
  }

  @Test(arguments: [png(alpha: 0), webp(alpha: 0)]) func laysTransparencyOverBlack(file: Bytes) throws {
    #expect(try Bitmap.decode(file, filling: 3, 1) == Bitmap(width: 3, height: 1, color: RGB(hex: 0)))
  }

  @Test(arguments: files.keys.sorted()) func refusesEveryCutFile(name: String) throws {
    let file = try #require(Self.files[name])
    for length in stride(from: 0, to: file.count - 20, by: 7) {
      #expect(throws: ImageError.unreadable) { try Bitmap.decode(Bytes(file[..<length]), filling: 9, 3) }
    }
  }

  @Test func refusesWhatIsNotAPicture() {
    #expect(throws: ImageError.unreadable) { try Bitmap.decode(Bytes("<html>Not found</html>".utf8), filling: 9, 3) }
  }

  @Test func refusesWhatIsOrClaimsToBeHuge() throws {
    var hugePNG = png()
    hugePNG.replaceSubrange(16..<24, with: Bytes(repeating: 0xFF, count: 8))
    var hugeWebP = webp()
    hugeWebP.replaceSubrange(21..<25, with: [0xFF, 0xFF, 0xFF, 0x0F])
    let manyScans = try claiming(side: 7000, jpeg(flags: TJFLAG_PROGRESSIVE)) + (0..<50).flatMap { _ in [0xFF, 0xDA] }
    let long = jpeg() + Bytes(repeating: 0, count: 16 << 20)
    for file in [try claiming(side: 8000, jpeg()), hugePNG, hugeWebP, manyScans, long] {
      #expect(throws: ImageError.tooLarge) { try Bitmap.decode(file, filling: 9, 3) }
    }
  }
}
