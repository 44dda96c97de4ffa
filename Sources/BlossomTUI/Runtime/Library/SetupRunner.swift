import Catalog
import Formats
import Library
import Platform
import Settings

/// Runs the imports and exports that the user starts in the app, and tries their key.
@MainActor final class SetupRunner {
  private let backend: Backend
  private let post: @Sendable (SetupEvent) -> Void
  /// It gives what to print if the app is quit before it ends.
  private var importing: Task<String?, Never>?
  private var errands: [Int: Task<String?, Never>] = [:]
  private var lastErrand: Int = 0

  init(backend: Backend, post: @escaping @Sendable (SetupEvent) -> Void) {
    self.backend = backend
    self.post = post
  }

  var taskCount: Int { errands.count + (importing == nil ? 0 : 1) }

  func start(_ request: ImportRequest) {
    importing = Task {
      defer { importing = nil }
      let event: SetupEvent = await Self.run(request, with: backend, post: post)
      post(event)
      return event.farewell
    }
  }

  func export(as format: ExportFormat, to typed: String) {
    run { [backend, library = backend.library.twin()] in
      var path: String = backend.path(typed: typed)
      if FileFacts(path)?.isFolder == true { path += "/" + format.fileName(on: Day(localAt: backend.time.now())) }
      do {
        let notes: [String] = try await library.export(as: format, to: path)
        let lines: [String] = ["Exported to \(path.singleLine)"] + notes
        return .exported(Notice(text: lines.joined(separator: "\n"), staysUntilKey: true))
      } catch let error as SystemError {
        return .failed(
          "Nothing was exported, since \(path.singleLine) can't be made: \(error). Choose another name.",
          .export(format, to: typed))
      } catch {
        return .failed("Nothing was exported. \(error)", nil)
      }
    }
  }

  func add(key: String) {
    let path: String = backend.catalog.setup.keys.path ?? Paths(environment: backend.environment).keys
    run { [catalog = backend.catalog] in
      do { try await catalog.adopt(key, as: .tmdbAPIKey, storingIn: path) } catch { return .keyRefused("\(error)") }
      return .keyAdded(isInUse: catalog.hasTMDB)
    }
  }

  func run(_ errand: @escaping @MainActor () async -> SetupEvent) {
    lastErrand += 1
    errands[lastErrand] = Task { [number = lastErrand] in
      defer { errands[number] = nil }
      let event: SetupEvent = await errand()
      post(event)
      return event.farewell
    }
  }

  var isImporting: Bool { importing != nil }

  /// Stops what is under way, except that rows which are being written are finished. Returns what the user should know.
  func finish() async -> [String] {
    let tasks: [Task<String?, Never>] = [importing].compactMap(\.self) + errands.values
    for task in tasks { task.cancel() }
    var farewells: [String] = []
    for task in tasks {
      if let words = await task.value { farewells.append(words) }
    }
    return farewells
  }

  private nonisolated static func run(
    _ request: ImportRequest, with backend: Backend, post: @escaping @Sendable (SetupEvent) -> Void
  ) async -> SetupEvent {
    let catalog: CatalogClient = backend.catalog
    let importer = Importer(
      library: backend.library.twin(), lookup: catalog.setup.isOffline ? nil : catalog, pause: catalog.setup.time.sleep)
    let shown = Locked<(name: String, percent: Int)>(("", -1))
    do {
      let batch: ImportBatch = try await Threads.run { _ in
        try ImportBatch(contentsOf: request.path, options: request.options)
      }
      guard !Task.isCancelled else { throw ImportError.interrupted }
      let report: ImportReport = try await importer.run(batch, dryRun: false) { progress in
        // A frame for every row would take longer than the import.
        let now: (name: String, percent: Int) = (
          progress.step.name, progress.step.done * 100 / max(1, progress.step.total)
        )
        let isNews: Bool = shown.withLock { last in
          defer { last = now }
          return last != now
        }
        if isNews { post(.importing(progress)) }
      }
      return .imported(report)
    } catch let error as FileError {
      return .unread(request, error)
    } catch {
      return .importFailed("\(error)")
    }
  }
}

extension SetupEvent {
  /// What to print of it, where it came too late for the screen.
  fileprivate var farewell: String? {
    switch self {
    case .imported(let report): "Imported \(ImportAccount(report: report, isDryRun: false).gains)."
    case .unread(_, let error): error.description
    case .importFailed(let cause), .failed(let cause, _): cause
    case .exported(let notice): notice.text
    case .keyRefused(let cause): "The key was not stored. \(cause)"
    case .importing, .keyAdded, .syncsWith: nil
    }
  }
}
