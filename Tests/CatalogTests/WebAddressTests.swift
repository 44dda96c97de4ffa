import Catalog
import Testing

struct WebAddressTests {
  @Test func aCombiningMarkHidesNoPartOfAnAddress() {
    for text in ["http://#\u{301}", "https:///\u{650}", "http://?\u{301}1"] { #expect(WebAddress.checked(text) == nil) }
    #expect(WebAddress.origin(of: "HTTPS://A.example/\u{301}@b.example/") == "https://a.example")
  }
}
