import Library

extension ItemReport {
  static func printJSON(_ value: some Encodable) throws { try Console.print(json(value)) }
}
