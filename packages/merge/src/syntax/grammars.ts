import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { LANGUAGES } from './languages/index.ts'

export const RUNTIME = 'runtime'

/** A grammar comes from its makers' package, `tree-sitter-NAME`, unless it is listed here. */
const FOLDERS: Record<string, string> = {
  tsx: 'tree-sitter-typescript',
  toml: '@tree-sitter-grammars/tree-sitter-toml',
  yaml: '@tree-sitter-grammars/tree-sitter-yaml',
}

/** Markdown's makers publish no WebAssembly, so it is compiled from their source and kept in this package. */
const PATHS: Record<string, string> = {
  [RUNTIME]: 'web-tree-sitter/web-tree-sitter.wasm',
  markdown: '../../grammars/markdown.wasm',
}

const installed = (name: string) =>
  createRequire(import.meta.url).resolve(
    PATHS[name] ?? `${FOLDERS[name] ?? `tree-sitter-${name}`}/tree-sitter-${name}.wasm`,
  )

const bundled = (name: string) => `grammars/${name}.wasm`

/** Where the WebAssembly of a grammar is, or that of tree-sitter itself. */
export const wasmPath = (name: string) =>
  import.meta.url.endsWith('.ts') ? installed(name) : fileURLToPath(new URL(bundled(name), import.meta.url))

/** What the build must copy to beside the bundle. */
export const wasmToBundle = () =>
  [RUNTIME, ...new Set(LANGUAGES.map(({ grammar }) => grammar))].map((name) => ({
    from: installed(name),
    to: bundled(name),
  }))
