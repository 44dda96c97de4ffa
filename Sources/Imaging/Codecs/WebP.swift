import CImageCodecs
import Platform

enum WebP {
  static let signature: Bytes = .init("RIFF".utf8)

  static func decode(_ file: Bytes, for crop: Crop) throws(ImageError) -> Bitmap {
    var job = WebPDecoderConfig()
    guard WebPInitDecoderConfig(&job) != 0, WebPGetFeatures(file, file.count, &job.input) == VP8_STATUS_OK else {
      throw .unreadable
    }
    let fullWidth = Int(job.input.width)
    let fullHeight = Int(job.input.height)
    try Bitmap.checkSize(fullWidth, fullHeight)
    let scale: Double = crop.leastScale(of: fullWidth, fullHeight)
    let width = Int((Double(fullWidth) * scale).rounded(.up))
    let height = Int((Double(fullHeight) * scale).rounded(.up))
    if scale < 1 { job.options.use_scaling = 1 }
    job.options.scaled_width = Int32(width)
    job.options.scaled_height = Int32(height)
    job.output.colorspace = MODE_RGBA
    job.output.is_external_memory = 1
    var pixels = Bytes(repeating: 0, count: width * height * 4)
    let status: VP8StatusCode = pixels.withUnsafeMutableBufferPointer { pixels in
      job.output.u.RGBA = WebPRGBABuffer(rgba: pixels.baseAddress, stride: Int32(width * 4), size: pixels.count)
      return WebPDecode(file, file.count, &job)
    }
    guard status == VP8_STATUS_OK else { throw .unreadable }
    return Bitmap(width: width, height: height, scaledByFourth: pixels)
  }
}
