import Catalog
import Library
import Platform
import Settings

/// Finds the user's own files of what is selected. It asks the shelf, since the screen may not have heard from it yet.
struct CopiesJob: Job {
  enum Found: Sendable {
    case copies([OwnedCopy])
    /// With words for why not, if the user has other episodes of it.
    case none(remark: String?)
  }

  typealias Answer = Result<Found, StoreError>

  let item: Item
  let part: Subject.Part
  let playsOn: Bool

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    await Result { () async throws(StoreError) in
      if let key = item.id.videoKey {
        return try await backend.library.answer(FileQuery(.key(key))).map { .copies([$0.copy]) } ?? .none(remark: nil)
      }
      guard let owned = try await backend.library.answer(OwnedQuery([item]))[item.id] else { return .none(remark: nil) }
      guard let copy = owned.copy(for: part) else { return .none(remark: Words.whyNoCopy(of: owned, part)) }
      return .copies(playsOn ? owned.run(from: copy) : [copy])
    }
  }
}
