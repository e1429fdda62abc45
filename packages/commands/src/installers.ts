/** Lock files and the command that installs from each. Of one ecosystem, the first that is there counts. */
const INSTALLERS: Record<string, string>[] = [
  {
    'pnpm-lock.yaml': 'pnpm install --frozen-lockfile',
    'yarn.lock': 'yarn install --frozen-lockfile',
    'bun.lock': 'bun install --frozen-lockfile',
    'bun.lockb': 'bun install --frozen-lockfile',
    'package-lock.json': 'npm ci',
    'npm-shrinkwrap.json': 'npm ci',
  },
  { 'deno.lock': 'deno install' },
  {
    'uv.lock': 'uv sync',
    'poetry.lock': 'poetry install',
    'pdm.lock': 'pdm sync',
    'Pipfile.lock': 'pipenv sync',
    'requirements.txt': 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt',
  },
  { 'Cargo.lock': 'cargo fetch' },
  { 'go.sum': 'go mod download' },
  { 'Gemfile.lock': 'bundle install' },
  { 'composer.lock': 'composer install' },
  { 'mix.lock': 'mix deps.get' },
  { 'pubspec.lock': 'dart pub get' },
  { 'packages.lock.json': 'dotnet restore' },
  { 'Package.resolved': 'swift package resolve' },
]

/** `has` tells whether the project has a file at its top. */
export const suggestSetup = (has: (name: string) => boolean): string | null =>
  INSTALLERS.flatMap((locks) => Object.entries(locks).find(([lock]) => has(lock))?.[1] ?? []).join(' && ') ||
  null
