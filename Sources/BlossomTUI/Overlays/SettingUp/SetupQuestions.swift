import Catalog
import Formats
import Platform
import Settings

/// What is asked before a sync, an export or an import.
extension ChoiceOverlay {
  private static let encodings: [(name: String, label: String)] = [
    ("windows-1252", "Western European"), ("windows-1250", "Central European"), ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"), ("windows-1254", "Turkish"), ("cp932", "Japanese"), ("gb18030", "Simplified Chinese"),
    ("big5", "Traditional Chinese"), ("cp949", "Korean"),
  ]

  static var exporting: ChoiceOverlay {
    let choices: [Choice] = ExportFormat.allCases.map { format in
      Choice(label: format.label) {
        $0.overlay = FieldOverlay(exporting: format, to: "~/" + format.fileName(on: $0.today))
      }
    }
    return ChoiceOverlay(title: "Export", choices: choices)
  }

  init(syncingWith target: SyncTarget) {
    let now = Choice(label: "Sync now") { $0.startSyncing(with: target) }
    let other = Choice(label: "Sync with something else") { $0.overlay = FieldOverlay.syncing }
    let stop = Choice(label: "Stop syncing") { $0.effects.append(.setUp(.stopSyncing)) }
    self.init(title: "Sync", question: "Blossom syncs with \(target.text.singleLine)", choices: [now, other, stop])
  }

  /// Nil unless an answer would let the file be read.
  init?(asking error: FileError, about request: ImportRequest) {
    func choice(_ label: String, _ answer: @escaping (inout ImportOptions) -> Void) -> Choice {
      Choice(label: label) { context in
        var answered: ImportRequest = request
        answer(&answered.options)
        context.startImport(answered)
      }
    }
    let question: String
    let choices: [Choice]
    switch error {
    case .whichProfile(let names, nil):
      question = "The file has several profiles. Which is yours?"
      choices = names.map { name in choice(name.singleLine) { $0.profile = name } }
    case .ambiguousDate(let text, _, _) where request.options.dateOrder == nil:
      question = "In dates such as \(text.singleLine), which comes first?"
      choices = [choice("The day") { $0.dateOrder = .dayFirst }, choice("The month") { $0.dateOrder = .monthFirst }]
    case .undecodable where request.options.encoding == .utf8:
      question = "The file is not in UTF-8. Which languages was it saved for?"
      choices = Self.encodings.compactMap { name, label in
        TextEncoding(named: name).map { encoding in choice("\(label) (\(name))") { $0.encoding = encoding } }
      }
    case .notText where request.options.encoding == .utf8:
      question = "This is not a text file, unless it is UTF-16 with no byte-order mark. Read it as that?"
      choices = ["utf-16le", "utf-16be"].compactMap { name in
        TextEncoding(named: name).map { encoding in choice("Yes, as \(name)") { $0.encoding = encoding } }
      }
    default: return nil
    }
    self.init(title: request.path.fileName.singleLine, question: question, choices: choices)
  }
}

extension FieldOverlay {
  static var syncing: FieldOverlay { FieldOverlay(syncingWith: "") }

  /// Nil for a task that has no field.
  init?(retrying task: SetupTask) {
    switch task {
    case .export(let format, let path): self.init(exporting: format, to: path)
    case .startSyncing(let target): self.init(syncingWith: target.text)
    case .importFile, .addKey, .stopSyncing: return nil
    }
  }

  private init(syncingWith typed: String) {
    self.init(
      title: "Sync with another machine", explanation: Words.whatSyncDoes, prompt: "server:  or  ~/Sync/blossom",
      verb: "sync", field: TextField(typed, limit: 4096)
    ) { text, context in
      do throws(SettingsError) {
        context.startSyncing(with: try SyncTarget(lasting: text.trimmed))
      } catch {
        return error.description
      }
      return nil
    }
  }

  fileprivate init(exporting format: ExportFormat, to path: String) {
    let field = TextField(path, limit: 4096)
    self.init(title: "Export to", prompt: "A new file", verb: "export", field: field) { text, context in
      guard !text.trimmed.isEmpty else { return "The file needs a name." }
      context.effects.append(.setUp(.export(format, to: text.trimmed)))
      context.show(Notice(text: "Exporting…", isProgress: true))
      return nil
    }
  }
}

extension Context {
  mutating func startImport(_ request: ImportRequest) {
    if case .running = importing { return say("Another import is under way") }
    importing = .running(name: request.path.fileName.singleLine, nil)
    effects.append(.setUp(.importFile(request)))
  }

  fileprivate mutating func startSyncing(with target: SyncTarget) {
    effects.append(.setUp(.startSyncing(target)))
    show(Notice(text: "Syncing with \(target.text.singleLine)…", isProgress: true))
  }
}

extension ExportFormat {
  fileprivate var label: String {
    switch self {
    case .json: "Everything, as JSON"
    case .csv: "A spreadsheet, as CSV"
    case .letterboxdDiary: "Your diary, for Letterboxd"
    case .letterboxdWatchlist: "Your watchlist, for Letterboxd"
    case .ical: "A calendar of what is coming"
    }
  }

  func fileName(on day: Day) -> String {
    switch self {
    case .json: "blossom-\(day).json"
    case .csv: "blossom-\(day).csv"
    case .letterboxdDiary, .letterboxdWatchlist: "blossom-\(day)-\(rawValue).csv"
    case .ical: "blossom-\(day).ics"
    }
  }
}
