import Glibc
import Platform
import TestSupport
import Testing

@testable import Catalog

/// A real nginx with TLS and HTTP/2 on loopback, in front of the fake services.
final class Nginx: Sendable {
  let origin: String
  private let backend: LoopbackServer
  private let folder: ScratchFolder
  private let program: Program
  private let frozen = Locked<[Int32]>([])

  /// After `requestsPerConnection`, it sends GOAWAY.
  init(_ services: FakeServices, requestsPerConnection: Int = 1000) async throws {
    let (folder, port) = (try ScratchFolder(), try LoopbackServer.freePort())
    let certify =
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -days 2 "
      + "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    let made = try await Program(certify.split(separator: " ").map(String.init), in: folder.path).finish()
    try #require(made.status == 0, "\(made.errors)")
    backend = try LoopbackServer(services)
    let spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map { "\($0)_temp_path \(folder.path)/spool;" }
    let settings = """
      daemon off; pid \(folder["pid"]); error_log stderr notice; events {}
      http {
        \(spools.joined()) log_format brief '$server_protocol $connection'; access_log \(folder["log"]) brief;
        server {
          listen 127.0.0.1:\(port) ssl http2; ssl_certificate \(folder["cert"]); ssl_certificate_key \(folder["key"]);
          keepalive_requests \(requestsPerConnection);
          location / { proxy_pass \(backend.origin); proxy_buffering off; }
        }
      }
      """
    program = try Program(["nginx", "-c", folder.write(settings, to: "nginx.conf")])
    self.folder = folder
    origin = "https://127.0.0.1:\(port)"
    try await waitUntil("nginx starts: \(program.errors)") { !workers.isEmpty }
  }

  deinit {
    for worker in frozen.withLock({ $0 }) { kill(worker, SIGCONT) }
    program.send(.terminate)
  }

  /// Trusts this server, and gives up within a second or two.
  var transport: CurlTransport {
    CurlTransport(.init(connectionsPerHost: 8, certificates: folder["cert"], secondsToConnect: 2, secondsOfSilence: 2))
  }

  var patientTransport: CurlTransport { CurlTransport(.init(connectionsPerHost: 8, certificates: folder["cert"])) }

  /// Which HTTP/2 connection carried each request, once this many have ended.
  func connections(ofRequests count: Int) async throws -> [Substring] {
    try await waitUntil("\(count) requests are logged") { folder.read("log").count { $0 == "\n" } >= count }
    return folder.read("log").split(separator: "\n").filter { $0.hasPrefix("HTTP/2") }
  }

  /// Its connections go silent. The kernel still accepts new ones, but nothing answers them.
  func freeze() throws {
    let worker = try #require(workers.last)
    frozen.withLock { $0.append(worker) }
    kill(worker, SIGSTOP)
  }

  /// New connections are answered again, and the old ones stay silent.
  func startAnotherWorker() async throws {
    let before = workers.count
    program.send(.hangUp)
    try await waitUntil("another worker starts") { workers.count > before }
  }

  private var workers: [Int32] {
    program.errors.split(separator: "\n").filter { $0.contains("start worker process ") }.compactMap {
      $0.split(separator: " ").last.flatMap { Int32($0) }
    }
  }
}
