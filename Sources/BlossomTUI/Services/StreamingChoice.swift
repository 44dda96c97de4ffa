import Settings

/// Where the user is and what they subscribe to. Lists that were fetched under another choice are out of date.
struct StreamingChoice: Hashable {
  let region: String
  let services: [String]
}

extension Context {
  var streaming: StreamingChoice { StreamingChoice(region: region, services: config.services) }
}
