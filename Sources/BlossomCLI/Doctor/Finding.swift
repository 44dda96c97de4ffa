/// One line of the doctor's report.
struct Finding: Equatable, Sendable {
  enum Verdict: String, Sendable {
    case fine = "ok   "
    /// Blossom works, but could do more.
    case advice = "note "
    case fault = "FAULT"
  }

  let verdict: Verdict
  let subject: String
  let text: String

  init(_ verdict: Verdict, _ subject: String, _ text: String) {
    self.verdict = verdict
    self.subject = subject
    self.text = text
  }

  var line: String { "  \(verdict.rawValue) \(subject.asColumn(width: 14))\(text)" }
}
