// Module hooks for `anabranch script`: TypeScript, `using` and top-level await on Node 20, in any folder.
import { readFile } from 'node:fs/promises'
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module'
import { fileURLToPath } from 'node:url'
import { transform } from 'esbuild'

const BUNDLED = new Map([
  ['anabranch', './index.js'],
  ['zod', './script-zod.js'],
])

let entry = ''

export const initialize: InitializeHook<string> = (url) => {
  entry = url
}

export const resolve: ResolveHook = async (specifier, context, next) => {
  try {
    return await next(specifier, context)
  } catch (error) {
    const bundled = BUNDLED.get(specifier)
    if (bundled) return { url: new URL(bundled, import.meta.url).href, shortCircuit: true }
    if (!specifier.startsWith('.')) throw error
    // TypeScript lets `./x` and `./x.js` mean `./x.ts`.
    return Promise.resolve(next(`${specifier.replace(/\.js$/, '')}.ts`, context)).catch(() =>
      Promise.reject(error),
    )
  }
}

export const load: LoadHook = async (url, context, next) => {
  const isTypeScript = url.startsWith('file:') && /\.m?ts$/.test(url)
  if (url !== entry && !isTypeScript) return next(url, context)
  const path = fileURLToPath(url)
  const { code } = await transform(await readFile(path, 'utf8'), {
    loader: isTypeScript ? 'ts' : 'js',
    target: 'node20',
    format: 'esm',
    sourcefile: path,
    sourcemap: 'inline',
  })
  return { format: 'module', source: code, shortCircuit: true }
}
