import Catalog
import Platform

/// A field as the store holds it.
enum StoredValue: Equatable, Sendable {
  case null
  case integer(Int)
  case text(String)
}

/// What a record's field can be.
protocol Storable: SendableMetatype {
  var stored: StoredValue { get }

  init?(stored: StoredValue)
}

extension Int: Storable {
  var stored: StoredValue { .integer(self) }

  init?(stored: StoredValue) {
    guard case .integer(let number) = stored else { return nil }
    self = number
  }
}

extension String: Storable {
  var stored: StoredValue { .text(self) }

  init?(stored: StoredValue) {
    guard case .text(let text) = stored else { return nil }
    self = text
  }
}

extension Bool: Storable {
  var stored: StoredValue { .integer(self ? 1 : 0) }

  init?(stored: StoredValue) {
    guard let number = Int(stored: stored) else { return nil }
    self = number != 0
  }
}

/// Whole seconds since 1970.
extension Date: Storable {
  var stored: StoredValue { .integer(Int(exactly: timeIntervalSince1970.rounded(.down)) ?? 0) }

  init?(stored: StoredValue) {
    guard let seconds = Int(stored: stored) else { return nil }
    self.init(timeIntervalSince1970: Double(seconds))
  }
}

extension Day: Storable {
  var stored: StoredValue { .text(description) }

  init?(stored: StoredValue) {
    guard let text = String(stored: stored) else { return nil }
    self.init(text)
  }
}

extension RecordID: Storable {
  var stored: StoredValue { .integer(number) }

  init?(stored: StoredValue) {
    guard let number = Int(stored: stored) else { return nil }
    self.init(number)
  }
}

extension Doubt: Storable {
  var stored: StoredValue { .text(rawValue) }

  init?(stored: StoredValue) {
    guard let text = String(stored: stored) else { return nil }
    self.init(rawValue: text)
  }
}

/// With a space between each two.
extension [TitleID]: Storable {
  var stored: StoredValue { .text(map(\.text).joined(separator: " ")) }

  init?(stored: StoredValue) {
    guard let text = String(stored: stored) else { return nil }
    self = text.utf8.split(separator: UInt8(ascii: " ")).map { TitleID(text: String(Substring($0))) }
  }
}

extension Optional: Storable where Wrapped: Storable {
  var stored: StoredValue { self?.stored ?? .null }

  init?(stored: StoredValue) {
    let value: Wrapped? = Wrapped(stored: stored)
    self = value
  }
}
