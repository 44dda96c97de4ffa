import Imaging
import Platform
import Testing

@Suite struct BitmapTests {
  let white = RGB(hex: 0xFFFFFF)
  let blackThenWhite = Bitmap(width: 2, height: 1, bytes: [0, 0, 0, 255, 255, 255])

  @Test func shrinkingAverages() { #expect(blackThenWhite.scaled(width: 1, height: 1)[0, 0] == RGB(128, 128, 128)) }

  @Test func growingInterpolates() {
    let wide = blackThenWhite.scaled(width: 4, height: 1)
    #expect((0..<4).map { wide[$0, 0].green } == [0, 64, 191, 255])
  }

  @Test(arguments: [1, 7, 33, 100]) func scalingKeepsAFlatColourExact(side: Int) {
    let scaled = Bitmap(width: 31, height: 17, color: white).scaled(width: side, height: side)
    #expect(scaled == Bitmap(width: side, height: side, color: white))
  }

  @Test func fadesReachTheColourAndLeaveTheRest() {
    let ink = RGB(10, 20, 30)
    var bitmap = Bitmap(width: 20, height: 20, color: white)
    bitmap.fadeLeft(into: ink, share: 0.5)
    bitmap.fadeBottom(into: ink, share: 0.25)
    #expect([bitmap[0, 3], bitmap[15, 19], bitmap[10, 14]] == [ink, ink, white])
    let reds = (0..<20).map { bitmap[$0, 0].red }
    #expect(reds == reds.sorted() && Set(reds).count == 11)
  }

  @Test func aPaletteKeepsFewColoursExact() {
    let indexed = IndexedBitmap(blackThenWhite, colors: 256)
    #expect(indexed.indices.map { indexed.palette[Int($0)] } == [RGB(hex: 0), white])
  }
}
