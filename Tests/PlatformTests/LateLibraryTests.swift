import Testing

@testable import Platform

struct LateLibraryTests {
  @Test(arguments: [
    ("apt", "Install it: apt install libcurl4"), ("dnf", "Install it: dnf install libcurl"),
    ("pacman", "Install it: pacman -S curl"), ("emerge", "Install its package."),
  ])
  func theRemedyIsThatOfTheSystemsPackageManager(manager: String, remedy: String) {
    #expect(LateLibrary.curl.remedy { $0 == manager } == remedy)
  }
}
