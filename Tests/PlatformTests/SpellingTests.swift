import Platform
import Testing

struct SpellingTests {
  private let words = ["dark", "light", "up-next"]

  @Test(arguments: ["UP NEXT", "up_next", "upNext"])
  func caseAndSeparatorsMakeNoDifference(typed: String) {
    #expect(Spelling.match(typed, in: words) == "up-next")
  }

  @Test func aSlipIsNoMatch() {
    #expect(Spelling.match("drak", in: words) == nil)
  }

  @Test(arguments: [
    ("drak", #"Unknown word "drak". Did you mean "dark"?"#),
    ("next", #"Unknown word "next". Did you mean "up-next"?"#),
    ("pur\nple", #"Unknown word "pur ple". Use one of: dark, light, up-next."#),
  ])
  func aComplaintNamesANearMissOrElseTheChoices(typed: String, complaint: String) {
    #expect(Spelling.complaint(about: typed, as: "word", among: words) == complaint)
  }

  @Test func manyChoicesAreNotListed() {
    #expect(Spelling.complaint(about: "x", as: "digit", among: (1...9).map(String.init)) == #"Unknown digit "x"."#)
  }
}
