import Catalog
import Testing

struct LinkTests {
  @Test(arguments: [
    ("https://www.themoviedb.org/movie/603-some-name?language=de", Link.title(ItemID(.tmdb, .movie, "603"))),
    (" themoviedb.org/tv/1396/season/2 ", .title(ItemID(.tmdb, .tv, "1396"))),
    ("https://m.imdb.com/de/title/tt0133093/?ref_=x", .imdb("tt0133093")),
    ("https://youtu.be/video000001?t=4", .video("video000001")),
    ("HTTPS://WWW.YOUTUBE.COM/shorts/video000001", .video("video000001")),
    ("https://www.youtube.com/watch?v=video000001&list=PLabc", .playlist("PLabc")),
    ("https://www.youtube.com/watch?v=video000001&list=RDmix", .video("video000001")),
    ("music.youtube.com/playlist?list=PLabc", .playlist("PLabc")),
  ])
  func linksAreRead(text: String, link: Link) { #expect(Link(text) == link) }

  @Test(arguments: [
    "AC/DC", "Face/Off 1997", "https://notimdb.com/title/tt0133093", "https://imdb.com.example.com/title/tt0133093",
    "ftp://youtu.be/video000001", "https://www.themoviedb.org/person/1", "https://youtube.com/watch?v=a%2Fb", "/", "",
  ])
  func otherTextIsNoLink(text: String) { #expect(Link(text) == nil) }

  @Test func aBareIDIsAVideoWhenItHasElevenCharacters() {
    #expect(Link(youTubeIDOrLink: "video000001") == .video("video000001"))
    #expect(Link(youTubeIDOrLink: "PLabc") == .playlist("PLabc"))
    #expect(Listing(name: "playlist:video000001") == .playlist("video000001"))
  }

  @Test(arguments: ["tmdb:movie:", "tmdb:movie:../1", "tmdb:film:1", "tmdb:movie:1:2", "603"])
  func aBadIDIsRefused(text: String) { #expect(ItemID(text) == nil) }

  @Test func onlyWebAddressesAreHandedOn() {
    #expect(WebAddress.checked("https://example.com/a b\u{1B}é") == "https://example.com/a%20b%1B%C3%A9")
    for text in ["file:///list", "--script=x", "http://", "example.com"] { #expect(WebAddress.checked(text) == nil) }
  }
}
