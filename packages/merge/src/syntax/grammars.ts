import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { LANGUAGES } from './languages/index.ts'

export const RUNTIME = 'runtime'

const installed = (name: string) =>
  createRequire(import.meta.url).resolve(
    name === RUNTIME
      ? 'web-tree-sitter/web-tree-sitter.wasm'
      : `tree-sitter-wasm/${name}/tree-sitter-${name}.wasm`,
  )

const bundled = (name: string) => `grammars/${name}.wasm`

/** Where the WebAssembly of a grammar is, or that of tree-sitter itself. */
export const wasmPath = (name: string) =>
  import.meta.url.endsWith('.ts') ? installed(name) : fileURLToPath(new URL(bundled(name), import.meta.url))

/** What the build must copy to beside the bundle. */
export const wasmToBundle = () =>
  [RUNTIME, ...LANGUAGES.map(({ grammar }) => grammar)].map((name) => ({
    from: installed(name),
    to: bundled(name),
  }))
