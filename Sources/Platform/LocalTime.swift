extension tm {
  /// The user's date and time at that moment. It asks the C library, since Foundation's core knows only GMT.
  package init(localAt moment: Date) {
    var seconds = time_t(moment.timeIntervalSince1970.rounded(.down).clamped(0, 2e11))
    self.init()
    localtime_r(&seconds, &self)
  }
}
