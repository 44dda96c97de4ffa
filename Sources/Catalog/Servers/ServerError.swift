/// Why a media server gave no answer. `description` names the cause and the fix, and never holds a token.
package struct ServerError: Error, Equatable, CustomStringConvertible {
  package let description: String
  package let reason: CatalogError.Reason

  package init(_ description: String, reason: CatalogError.Reason = .unreadable) {
    self.description = description
    self.reason = reason
  }

  init(_ reason: CatalogError.Reason, from account: ServerAccount, proxy: String? = nil) {
    let name: String = account.name
    let place: String = "\(name) at \(account.address)"
    let words: String =
      switch reason {
      case .unreachable, .timedOut:
        if let proxy {
          "Can't reach \(name) through the proxy in \(proxy). Add its host to no_proxy."
        } else {
          "Can't reach \(place). See that it is running, and that this machine is on its network."
        }
      case .status(401): "\(name) no longer takes Blossom's sign-in. Sign in again: \(account.commandToConnect)"
      case .status(403): "\(name) does not allow this to your account. Ask whoever runs it."
      case .status(503): "\(name) is starting, or too busy. Try again in a minute."
      case .badRedirect: "\(name) redirected to another host. If it has moved, connect to its new address."
      case .notFound: "\(name) no longer has this. Run blossom scan to see what it has."
      case .unreadable: "The answer from \(place) is not \(account.kind.name)'s. Is that its address?"
      default: CatalogError(reason, Service(name: name)).description
      }
    self.init(words, reason: reason)
  }
}
