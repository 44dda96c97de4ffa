import Platform

extension Command {
  static let doctor: Command = .init(name: "doctor", summary: "check the set-up, and say how to fix each fault") {
    invocation in
    let faults: Int = try await Doctor(invocation).examine()
    if faults > 0 { throw Failure("\(counted(faults, "fault")) found.") }
  }
}
