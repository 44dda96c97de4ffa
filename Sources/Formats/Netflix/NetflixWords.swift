import Platform

/// The labels in Netflix's titles, in the languages that it writes them in. All are folded.
enum NetflixWords {
  private static let seasons: Set<String> = folded(
    "season series seri staffel saison temporada stagione seizoen säsong sesong sæson kausi sezon sezona sezonul řada série "
      + "évad сезон σεζόν κύκλος シーズン 시즌 第季 الموسم עונה सीज़न ซีซั่น musim mùa")
  private static let episodes: Set<String> = folded(
    "episode episodio capítulo épisode folge aflevering avsnitt afsnit jakso odcinek bölüm díl epizoda epizód episodul rész "
      + "серия серія эпизод επεισόδιο エピソード 第話 第集 화 회 에피소드 الحلقة פרק एपिसोड ตอนที่ tập")
  /// These number a show's batches, which are not always its seasons, and the sequels of films too.
  private static let parts: Set<String> = folded(
    "part teil partie parte deel del osa część kısım часть パート 파트 volume vol volumen ausgabe book buch livre libro livro "
      + "boek collection kollektion colección collezione coleção collectie")
  private static let onlySeasons: Set<String> = folded(
    "limitedseries miniseries miniserie minisarja miniserial minidizi sérielimitée serielimitada мини-сериал "
      + "リミテッドシリーズ 리미티드시리즈 迷你剧 迷你劇 迷你影集")

  /// Reads `Season 2`, `2. Staffel` or `シーズン2`. A limited series is its own first season.
  static func season(in label: Substring) -> Int? {
    guard let parsed = parse(label) else { return nil }
    if parsed.number == nil && onlySeasons.contains(parsed.word) { return 1 }
    guard seasons.contains(parsed.word) else { return nil }
    return parsed.number
  }

  static func episode(in label: Substring) -> Int? { number(in: label, after: episodes) }

  static func part(in label: Substring) -> Int? { number(in: label, after: parts) }

  private static func number(in label: Substring, after words: Set<String>) -> Int? {
    guard let parsed = parse(label), words.contains(parsed.word) else { return nil }
    return parsed.number
  }

  /// The label's letters, and its number if it has just one.
  private static func parse(_ label: Substring) -> (word: String, number: Int?)? {
    guard label.utf8.count <= 60 else { return nil }
    // The mark of an ordinal, as in `1.ª temporada`, would fold to a letter.
    let text: String = label.filter { $0 != "ª" && $0 != "º" }.folded
    let numbers: [Substring] = text.split { !("0"..."9").contains($0) }
    guard numbers.count <= 1, numbers.first?.count ?? 0 <= 4 else { return nil }
    return (text.filter(\.isLetter), numbers.first.flatMap { Int($0) })
  }

  private static func folded(_ words: String) -> Set<String> {
    Set(words.folded.split(separator: " ").map { $0.filter(\.isLetter) })
  }
}
