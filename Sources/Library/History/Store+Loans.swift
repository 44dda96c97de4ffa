/// An undo may restore a record whose title or list no change keeps. That is then on loan, until it is empty again.
extension Store {
  /// Its time is that of the last undo which brought the title or list back for this reason.
  private static let loanField: String = Opinion.ratingPrefix + "on loan"

  func lend(_ holder: RecordAddress) throws {
    _ = try apply([.set(FieldEdit(address: holder, column: FieldEdit.deletedColumn, value: false.stored))])
    guard let record = try timedRecord(at: holder) else { return }
    try setTime(of: Self.loanField, at: holder, to: record.lifeTime)
  }

  func isOnLoan(_ holder: RecordAddress) throws -> Bool {
    guard let record = try timedRecord(at: holder), !record.isDeleted else { return false }
    return record.times[Self.loanField] == record.lifeTime
  }

  func endLoan(of holder: RecordAddress) throws { _ = try takeBack([.set(.deleting(holder))]) }
}
