const DIRECTORIES = new Set(
  `node_modules bower_components .pnpm-store .yarn vendor Pods site-packages .venv venv .tox .terraform .gradle
  dist build _build out target obj coverage DerivedData .next .nuxt .output .svelte-kit .angular .dart_tool
  .idea .cache .turbo .vite .parcel-cache __pycache__ .pytest_cache .mypy_cache .ruff_cache`.split(/\s+/),
)

const FILES = /(\.(lock|map|tsbuildinfo|pyc|class|o)|-lock\.(json|yaml)|\.eslintcache|\.DS_Store)$/

/** Dependencies, build output and caches, going by their usual names. */
export const isGenerated = (path: string) =>
  FILES.test(path) || path.split('/').some((name) => DIRECTORIES.has(name))

const PACKAGES = new Set(
  'node_modules bower_components .pnpm-store .yarn vendor Pods .venv venv .tox'.split(' '),
)

/** The name of the folder of installed packages that a path is, or lies in. */
export const packageFolderOf = (path: string) => path.split('/').find((name) => PACKAGES.has(name))
