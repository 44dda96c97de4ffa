import Platform

/// One question for a service, and how to read its answer.
struct Endpoint<Value: Sendable>: Sendable {
  let service: Service
  /// Never holds the key, so it can be logged and can name a cache entry.
  let url: String
  var credential: Credential?
  var caching: CachePolicy = .inMemory(minutes: 10)
  /// Names the cache entry where the address changes from day to day.
  var cacheName: String?
  var sizeLimit: Int = Limits.replyBytes
  /// Reads the service's own errors. Nil leaves it to the status.
  var diagnose: @Sendable (Response) -> CatalogError.Reason? = { _ in nil }
  let decode: @Sendable (Bytes) throws(CatalogError.Reason) -> Value

  /// An answer given to one key says nothing of another, so the key's hash is part of the name.
  var cacheKey: String { "\(cacheName ?? url) \((credential?.secret.stableHash ?? 0) >> 40)" }
}

extension Endpoint {
  /// An endpoint that answers in JSON. `read` gives nil where the answer has the wrong shape.
  init(
    _ service: Service, _ url: String, caching: CachePolicy = .inMemory(minutes: 10),
    read: @escaping @Sendable (JSON) -> Value?
  ) {
    self.init(service: service, url: url, caching: caching) { (body: Bytes) throws(CatalogError.Reason) -> Value in
      let json: JSON
      do throws(JSON.Fault) { json = try JSON(parsing: body) } catch { throw error.reason }
      guard let value = read(json) else { throw .unreadable }
      return value
    }
  }
}
