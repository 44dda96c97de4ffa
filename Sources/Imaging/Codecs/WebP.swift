import CImageCodecs
import Platform

enum WebP {
  static let signature: Bytes = Bytes("RIFF".utf8)

  static func decode(_ file: Bytes, for crop: Crop) throws(ImageError) -> Bitmap {
    var job: WebPDecoderConfig = WebPDecoderConfig()
    guard WebPInitDecoderConfig(&job) != 0, WebPGetFeatures(file, file.count, &job.input) == VP8_STATUS_OK else {
      throw .unreadable
    }
    let (fullWidth, fullHeight): (Int, Int) = (Int(job.input.width), Int(job.input.height))
    try Bitmap.checkSize(fullWidth, fullHeight)
    let scale: Double = crop.leastScale(of: fullWidth, fullHeight)
    let width: Int = Int((Double(fullWidth) * scale).rounded(.up))
    let height: Int = Int((Double(fullHeight) * scale).rounded(.up))
    job.options.use_scaling = scale < 1 ? 1 : 0
    (job.options.scaled_width, job.options.scaled_height) = (Int32(width), Int32(height))
    job.output.colorspace = MODE_RGBA
    job.output.is_external_memory = 1
    var pixels: Bytes = Bytes(repeating: 0, count: width * height * 4)
    let status: VP8StatusCode = pixels.withUnsafeMutableBufferPointer { pixels in
      job.output.u.RGBA = WebPRGBABuffer(rgba: pixels.baseAddress, stride: Int32(width * 4), size: pixels.count)
      return WebPDecode(file, file.count, &job)
    }
    guard status == VP8_STATUS_OK else { throw .unreadable }
    return Bitmap(width: width, height: height, scaledByFourth: pixels)
  }
}
