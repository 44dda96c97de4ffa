/// A movie, a show, a video, a photo or a song, as a card shows it.
///
/// Downloads and exports hold items as JSON under these property names, so a new property must be optional.
public struct Item: Codable, Hashable, Identifiable, Sendable {
  public var id: ItemID
  public var name: String
  public var year: Int?
  /// The day of release. In a list of what is upcoming, the day that is coming.
  public var date: Day?
  public var overview: String = ""
  /// The service's rating, out of 10.
  public var rating: Double?
  public var genres: [String] = []
  /// Who made it: the director, artist, channel or photographer. For a member of a cast, the part played.
  public var byline: String?
  /// Its page on the web.
  public var url: String?
  public var picture: Picture?
  /// The name in its own language, where that differs.
  package var originalName: String?
  /// A few more words: a handle, an album, an episode's number.
  package var note: String?
  /// What the top of a page shows: a title's backdrop, a photo's portrait crop.
  package var largePicture: Picture?
  /// What a player opens: a video's page, a song's preview.
  package var mediaURL: String?
  /// Set on an imported row that fits several titles, so that it is never taken for one of them by its name.
  package var isAmbiguous: Bool?
  /// Other ids of the same thing.
  package var aliases: [ItemID] = []

  package init(id: ItemID, name: String, year: Int? = nil) {
    self.id = id
    self.name = name
    self.year = year
  }

  public var kind: Kind { id.kind }

  /// Its page, or for a title that has none a search for it.
  package var link: String {
    WebAddress.checked(url) ?? TMDB.searchPage(for: name)
  }

  package var allIDs: [ItemID] { [id] + aliases }
}
