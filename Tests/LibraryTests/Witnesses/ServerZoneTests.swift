import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// Evenings that a server in GMT imported for a user who lives elsewhere.
struct ServerZoneTests {
  /// Through a folder, so that each machine can be in a zone of its own.
  private func sync(_ two: TwoLibraries, laptopIn zone: Int) async throws {
    for _ in 0..<2 {
      try await UsersZone.$simulatedOffset.withValue(0) { _ = try await two.syncFolder(of: two.server) }
      try await UsersZone.$simulatedOffset.withValue(zone * 3600) { _ = try await two.syncFolder(of: two.laptop) }
    }
    let records = try await two.both { library in
      try await library.store.read { try $0.timedRecords(in: Viewing.table, where: "1", []) }
    }
    #expect(records != nil)
  }

  private func log(_ day: String, on two: TwoLibraries) async throws {
    try await two.make(.viewing(Subject(Serial.film(0)), .log(ViewingDetails(day: Day(day)))), on: two.laptop)
  }

  @Test(arguments: [(-8, 19.0), (-8, 23.0), (-5, 21.0), (9, 8.0)], [nil, "2021-03-04", "2021-03-05"])
  func theLaptopPutsThemOnItsDays(place: (zone: Int, hour: Double), typed: String?) async throws {
    let two = try TwoLibraries(.folder)
    try await two.server.hear(
      .trakt, of: [Evening(.film(0), on: "2021-03-04", hour: place.hour, zone: place.zone)], zone: nil)
    if let typed { try await log(typed, on: two) }
    try await sync(two, laptopIn: place.zone)
    let days = Set(["2021-03-04", typed ?? "2021-03-04"]).sorted()
    #expect(try await two.both { try await $0.evenings() } == days.map { "Frost Harbour \($0)" })
  }

  @Test(arguments: [(-8, 23.0), (9, 8.0)], [false, true])
  func soDoesImportingTheFileInTheUsersZone(place: (zone: Int, hour: Double), isOnOneMachine: Bool) async throws {
    let two = try TwoLibraries(.folder)
    let evening = Evening(.film(0), on: "2021-03-04", hour: place.hour, zone: place.zone)
    try await two.server.hear(.trakt, of: [evening], zone: nil)
    let report = try await (isOnOneMachine ? two.server : two.laptop).hear(.trakt, of: [evening], zone: place.zone)
    #expect(report.corrected == (isOnOneMachine ? 1 : 0))
    try await sync(two, laptopIn: place.zone)
    #expect(try await two.both { try await $0.evenings() } == ["Frost Harbour 2021-03-04"])
  }

  @Test func aWinterEveningInLondonIsNotTakenForAServers() async throws {
    let two = try TwoLibraries(.folder)
    try await two.server.hear(.trakt, of: [Evening(.film(0), on: "2021-03-04")], zone: 0)
    try await sync(two, laptopIn: 9)
    #expect(try await two.both { try await $0.evenings() } == ["Frost Harbour 2021-03-04"])
  }

  @Test func aDayThatWasSetByHandStays() async throws {
    let two = try TwoLibraries(.folder)
    try await two.server.hear(.trakt, of: [Evening(.film(0), on: "2021-03-04", zone: -8)], zone: nil)
    for day in ["2021-03-01", "2021-03-05"] { try await two.server.editFirstViewing { $0.day = Day(day) } }
    try await sync(two, laptopIn: -8)
    #expect(try await two.both { try await $0.evenings() } == ["Frost Harbour 2021-03-05"])
  }

  @Test func theServersCorrectionOutlastsTheLaptopsZone() async throws {
    let two = try TwoLibraries(.folder)
    try await two.server.hear(.trakt, of: [Evening(.film(0), on: "2021-03-04", zone: -8)], zone: nil)
    try await two.syncFolder(of: two.server)
    try await UsersZone.$simulatedOffset.withValue(-8 * 3600) { _ = try await two.syncFolder(of: two.laptop) }
    try await two.server.hear(.trakt, of: [Evening(.film(0), on: "2021-06-01", zone: -8)], zone: nil)
    try await sync(two, laptopIn: -8)
    #expect(try await two.both { try await $0.evenings() } == ["Frost Harbour 2021-06-01"])
  }
}
