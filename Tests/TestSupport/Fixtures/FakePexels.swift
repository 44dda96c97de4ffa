/// 200 photos, for the curated list and for every search.
struct FakePexels {
  let call: Call

  func reply(to path: [String]) -> Reply? {
    guard call.headers["authorization"] == FakeServices.pexelsKey else { return Reply(401, #"{"status":401}"#) }
    if path.first == "photos" { return path.last.flatMap { Int($0) }.map { Reply(200, photo($0 % 100_000)) } }
    let page = call.query["page"].flatMap { Int($0) } ?? 1
    let size = call.query["per_page"].flatMap { Int($0) } ?? 15
    let photos = (0..<200).dropFirst((page - 1) * size).prefix(size).json(photo)
    let next = page * size < 200 ? #""next_page":"\#(call.origin)/v1/v1/broken","# : ""
    return Reply(200, #"{"page":\#(page),"per_page":\#(size),\#(next)"total_results":8000,"photos":\#(photos)}"#)
  }

  private func photo(_ place: Int) -> String {
    let id = 500_000 + place
    return """
      {"id":\(id),"url":"\(call.origin)/photo/\(id)/","alt":"\(Invented.name("Lake", place))",
      "photographer":" Lens  Keeper ","photographer_url":"\(call.origin)/@lenskeeper","photographer_id":3000000000,
      "src":{"landscape":"\(call.origin)/pictures/wide-\(id).png?fit=crop&h=627&w=1200",
      "portrait":"\(call.origin)/pictures/tall-\(id).png?fit=crop&h=1200&w=800"}}
      """
  }
}
