import Catalog

extension CatalogClient.Setup {
  /// Lets the pictures that the library keeps serve when the caches have none.
  package mutating func use(_ library: LibraryStore) {
    // If the library cannot be read, the picture is fetched instead. The failure is told by the reads that matter.
    keptPicture = { try? await library.answer(PictureQuery(picture: $0, width: $1)) }
  }
}
