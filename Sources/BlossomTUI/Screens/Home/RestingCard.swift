/// The card that the selection last rested on. It lags, so that holding an arrow redraws and fetches nothing for it.
struct RestingCard: Subscriber {
  private(set) var card: Card?
  /// The selected card, while it has not rested yet.
  private var arriving: Card?
  private var serial: Int = 0

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    guard arriving != nil else { return [] }
    return [Subscription(Timer.rest(serial: serial)) { resting, _, _ in resting.card = resting.arriving.take() }]
  }

  /// Call after every event. Nil forgets the card at once.
  mutating func follow(_ selected: Card?) {
    guard let selected, selected.item.id != card?.item.id else {
      card = selected
      arriving = nil
      return
    }
    if selected.item.id != arriving?.item.id { serial += 1 }
    arriving = selected
  }
}
