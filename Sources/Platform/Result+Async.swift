extension Result where Success: Sendable {
  package init(isolation: isolated (any Actor)? = #isolation, awaiting body: () async throws(Failure) -> Success) async
  {
    do { self = .success(try await body()) } catch { self = .failure(error) }
  }
}
