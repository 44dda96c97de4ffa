import Platform

/// The words that say how a video was made, and not what it is.
enum ReleaseTags {
  /// No title has these, so each ends a name.
  private static let certain: Set<String> = [
    "4k", "8k", "uhd", "ultrahd", "fhd", "hdr", "hdr10", "hdlight", "bluray", "bd", "bdremux", "remux", "dvd", "dvd5",
    "dvd9", "dvdr", "dvdivx", "hddvd", "webdl", "webhd", "webuhd", "hdcam", "camrip", "hdts", "hdtc", "telesync",
    "telecine", "screener", "dvdscr", "r5", "vhs", "ntsc", "amzn", "xvid", "divx", "hevc", "avc", "av1", "vp9", "mpeg2",
    "x264", "x265", "h264", "h265", "hi10", "hi10p", "10bit", "8bit", "aac", "aac2", "aac5", "ac3", "ac3d", "eac3",
    "dts",
    "dtshd", "dd2", "dd5", "ddp2", "ddp5", "truehd", "flac", "mp3", "vostfr", "vost", "truefrench", "subfrench", "vff",
    "vfq", "nlsubs", "multisubs", "esub", "esubs", "hardsub", "nfofix", "readnfo", "repack", "rerip", "stv", "hsbs",
    "2cd", "mkv", "mp4", "avi",
  ]
  private static let broadcasts: Set<String> = ["hdtv", "pdtv", "sdtv", "ahdtv", "uhdtv", "dsr", "dvb", "tvrip"]
  private static let pairs: Set<String> = ["web dl", "web rip", "blu ray", "h 264", "h 265", "x 264", "dual audio"]
  /// What comes before `rip` or `mux`.
  private static let origins: Set<String> = [
    "bd", "br", "dvd", "web", "hd", "dl", "sat", "vhs", "uhd", "bdrip", "brrip", "hdtv",
  ]

  /// A title may have these, but seldom at its end.
  private static let editions: Set<String> = [
    "extended", "unrated", "uncut", "uncensored", "remastered", "theatrical", "imax", "criterion", "3d", "proper",
    "limited", "internal", "multi", "dubbed", "subbed", "dual", "dl", "hd", "ws", "ld", "dc", "dv", "hfr", "48fps",
    "v2", "v3",
  ]
  /// Each makes an edition of `edition`, `cut` or `version` after it.
  private static let qualifiers: Set<String> = [
    "special", "director", "director's", "directors", "director’s", "collector's", "collectors", "ultimate", "final",
    "deluxe",
    "anniversary", "international", "despecialized", "assembly",
  ]
  /// These end many titles, and so count only where other tags follow them directly.
  private static let beforeTags: Set<String> = [
    "german", "french", "english", "spanish", "italian", "dutch", "russian", "hindi", "tamil", "telugu", "korean",
    "japanese", "chinese", "swedish", "danish", "norwegian", "polish", "flemish", "castellano", "latino", "dublado",
    "ita", "eng", "ger", "fre", "spa", "rus", "fr", "vf", "vo", "sub", "subs", "complete", "web", "pal", "cam", "ts",
    "nf", "hq", "doku", "docu", "festival", "hybrid",
  ]

  static func isCertain(at index: Int, in name: NameWords) -> Bool {
    guard name[index].startsWord else { return false }
    let word: String = name.word(at: index)
    if certain.contains(word) || broadcasts.contains(word) { return true }
    if word.hasSuffix("rip") || word.hasSuffix("mux"), origins.contains(String(word.dropLast(3))) { return true }
    if name.endsWord(index) { return pairs.contains(word + " " + name.word(at: index + 1)) }
    guard let size = name[index].number, size >= 240 else { return false }
    let unit: String = name[index + 1].text
    return unit == "p" || unit == "i" || unit == "mb" || unit == "x" && name[index + 2].number ?? 0 >= 240
  }

  static func isBroadcast(_ name: NameWords) -> Bool { name.words.contains(where: broadcasts.contains) }

  /// Where a title ends once its edition is taken off. `isBeforeTags` says that tags follow it directly.
  static func end(ofTitle range: Range<Int>, in name: NameWords, isBeforeTags: Bool) -> Int {
    var end: Int = range.upperBound
    while end > range.lowerBound {
      var start: Int = name.start(ofWordAt: end - 1)
      let word: String = name.word(at: start)
      if ["edition", "cut", "version"].contains(word) {
        let before: String = name.word(at: start - 1)
        guard qualifiers.contains(before) || editions.contains(before) else { break }
        start = name.start(ofWordAt: start - 1)
      } else if !editions.contains(word) && !(isBeforeTags && beforeTags.contains(word)) {
        break
      }
      // What is left must still be a title.
      guard start > range.lowerBound, !["the", "a", "of"].contains(name.word(at: start - 1)) else { break }
      end = start
    }
    return end
  }
}
