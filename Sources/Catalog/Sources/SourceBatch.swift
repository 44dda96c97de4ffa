/// What a source says of one page.
struct SourceBatch: Sendable {
  var items: [Item]
  var next: String?
  /// A better name than the source could give beforehand, such as a playlist's title.
  var heading: String?
  var remark: String?
}

extension SourceBatch {
  /// For a source whose tokens are numbers, such as pages or offsets.
  init(items: [Item], next: Int, isLast: Bool, remark: String? = nil) {
    self.init(items: items, remark: remark)
    if !isLast { self.next = String(next) }
  }
}
