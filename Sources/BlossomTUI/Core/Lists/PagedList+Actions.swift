import Catalog
import Library
import Platform
import Settings

extension PagedList {
  /// How a grid of a service's titles carries out the actions that Downloads' does. Nil for any other.
  static func handler(for action: Action) -> ((inout PagedList, Grid, inout Context) -> Void)? {
    switch action {
    case .layout: return { _, _, context in context.toggleLayout() }
    case .reverse:
      return { list, _, context in
        let current = list.sorting ?? Sorting(.name)
        list.sort(by: Sorting(current.order, isReversed: !current.isReversed), context)
      }
    case .sort:
      return { list, grid, context in
        let usual: [Filter.Order] = list.kind.isTitle ? [.name, .year, .publicRating] : [.name]
        let orders: [Filter.Order?] = [nil] + grid.orders(of: list, startingWith: usual)
        let next: Filter.Order? = orders.cycling(from: list.sorting?.order, by: 1)
        list.sort(by: next.map { Sorting($0) }, context)
        context.say(next?.label ?? "In the source's order")
      }
    case .random:
      return { list, _, context in
        guard list.count > 0 else { return }
        list.position.index = Int.random(in: 0..<list.count, using: &context.random)
        context.open(list.pick)
      }
    default: return nil
    }
  }
}
