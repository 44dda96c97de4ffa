import Catalog
import Imaging
import Library

extension Refresher {
  /// Asks the real services, and takes for a picture only what the screens could show.
  package init(library: LibraryStore, catalog: CatalogClient) {
    self.init(
      library: library, lookup: catalog, isPicture: { (try? Bitmap.decode($0, filling: 2, 2)) != nil },
      pause: catalog.setup.time.sleep)
  }
}
