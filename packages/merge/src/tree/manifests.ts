import { posix } from 'node:path'

const NAMES = new Set(
  `package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml pnpm-workspace.yaml yarn.lock bun.lock bun.lockb
  deno.json deno.jsonc deno.lock pyproject.toml setup.py setup.cfg Pipfile Pipfile.lock poetry.lock uv.lock pdm.lock
  environment.yml environment.yaml Cargo.toml Cargo.lock go.mod go.sum go.work Gemfile Gemfile.lock composer.json composer.lock
  pom.xml build.gradle build.gradle.kts libs.versions.toml build.sbt mix.exs mix.lock pubspec.yaml pubspec.lock
  Package.swift Package.resolved Podfile Podfile.lock packages.config packages.lock.json Directory.Packages.props vcpkg.json
  conanfile.txt conanfile.py flake.nix flake.lock`.split(/\s+/),
)

const PATTERN = /requirements[^/]*(\/[^/]+)?\.(txt|in)$|\.(gemspec|csproj|fsproj|cabal)$/

/** Whether the file says which dependencies to install. */
export const isDependencyManifest = (path: string) => NAMES.has(posix.basename(path)) || PATTERN.test(path)

const LOCK_FILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|go\.sum|Package\.resolved)$|\.lock$/

/** Whether a package manager writes the file, from a manifest. */
export const isLockFile = (path: string) => isDependencyManifest(path) && LOCK_FILE.test(path)
