// swift-tools-version: 6.0
import PackageDescription

/// A C library from the system, and the Debian package that holds its headers.
func system(_ name: String, apt: String, pkgConfig: String? = nil) -> Target {
  .systemLibrary(name: name, pkgConfig: pkgConfig, providers: [.apt([apt])])
}

let package: Package = Package(
  name: "blossom",
  products: [
    .executable(name: "blossom", targets: ["Blossom"]),
    .library(name: "Catalog", targets: ["Catalog"]),
  ],
  targets: [
    .executableTarget(name: "Blossom", dependencies: ["BlossomCLI", "Platform"]),
    .target(
      name: "BlossomCLI",
      dependencies: [
        "BlossomTUI", "Settings", "Formats", "Media", "Library", "Catalog", "Terminal", "Imaging", "Platform",
      ]),
    .target(
      name: "BlossomTUI",
      dependencies: [
        "Settings", "Media", "Formats", "Library", "Catalog", "Terminal", "Imaging", "Platform", "CQREncode",
      ]),
    .target(name: "Settings", dependencies: ["Library", "Catalog", "Terminal", "Imaging", "Platform"]),
    .target(name: "Formats", dependencies: ["Library", "Catalog", "Platform", "CArchive"]),
    .target(name: "Media", dependencies: ["Settings", "Library", "Catalog", "Platform"]),
    .target(name: "Library", dependencies: ["Catalog", "Platform", "CSQLite", "CZlib"]),
    .target(name: "Catalog", dependencies: ["Platform", "CCurl", "CJSON", "CExpat"]),
    .target(name: "Terminal", dependencies: ["Platform", "Imaging", "CNcurses"]),
    .target(name: "Imaging", dependencies: ["Platform", "CImageCodecs"]),
    .target(name: "Platform", dependencies: ["CPlatform", "CUTF8Proc"]),
    .target(name: "CPlatform"),

    system("CNcurses", apt: "libncurses-dev"),
    system("CImageCodecs", apt: "libturbojpeg0-dev"),
    system("CUTF8Proc", apt: "libutf8proc-dev"),
    system("CCurl", apt: "libcurl4-openssl-dev"),
    system("CJSON", apt: "libjson-c-dev"),
    system("CExpat", apt: "libexpat1-dev"),
    system("CQREncode", apt: "libqrencode-dev"),
    system("CSQLite", apt: "libsqlite3-dev"),
    system("CArchive", apt: "libarchive-dev"),
    system("CZlib", apt: "zlib1g-dev"),

    .testTarget(name: "BlossomCLITests", dependencies: ["BlossomCLI", "TestSupport"]),
    .testTarget(name: "BlossomTUITests", dependencies: ["BlossomTUI", "Formats", "TestSupport"], exclude: ["Screens"]),
    .testTarget(name: "TerminalTests", dependencies: ["Terminal", "TestSupport"]),
    .testTarget(name: "ImagingTests", dependencies: ["Imaging", "CImageCodecs"]),
    .testTarget(name: "MediaTests", dependencies: ["Media", "TestSupport"]),
    .testTarget(name: "PlatformTests", dependencies: ["Platform", "TestSupport"]),

    .target(name: "CTestStartup", path: "Tests/CTestStartup"),
    .target(name: "TestSupport", dependencies: ["Catalog", "Platform", "CTestStartup"], path: "Tests/TestSupport"),
    .testTarget(name: "CatalogTests", dependencies: ["Catalog", "TestSupport"]),
    .testTarget(
      name: "LibraryTests", dependencies: ["Formats", "Library", "TestSupport"],
      linkerSettings: [.linkedLibrary("archive")]),
    .testTarget(name: "EndToEndTests", dependencies: ["Blossom", "Catalog", "TestSupport"]),
  ]
)

// Tools that reach into the libraries with @testable. Only scripts/fuzz and scripts/bench ask for them.
if Context.environment["BLOSSOM_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(
      name: "Fuzz", dependencies: ["Settings", "Formats", "Media", "Library", "Terminal"], path: "Fuzz/Sources"))
}
if Context.environment["BLOSSOM_BENCH"] != nil {
  package.targets.append(
    .executableTarget(name: "Convert", dependencies: ["Terminal", "Imaging"], path: "Benchmarks/Convert"))
}
