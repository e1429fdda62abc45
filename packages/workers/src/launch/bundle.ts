import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const packages = fileURLToPath(new URL('../../..', import.meta.url))

const filesIn = (folder: string, ending: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith(ending))

/** The worker's program, as JSON: the text of each file, by its path. It needs the repository's source. */
export async function bundleWorker(): Promise<string> {
  const threads = ['workspace', 'trees'].flatMap((name) =>
    filesIn(join(packages, name, 'src'), '.worker.ts').map((file) => [
      basename(file, '.ts'),
      join(packages, name, 'src', file),
    ]),
  )
  const { outputFiles } = await build({
    entryPoints: { main: join(packages, 'workers/src/worker/main.ts'), ...Object.fromEntries(threads) },
    outdir: '/',
    write: false,
    bundle: true,
    splitting: true,
    minifyWhitespace: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: ['tinypool'],
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  })
  // It starts threads from files of its own, so it cannot be bundled.
  const tinypool = dirname(createRequire(join(packages, 'concurrency/')).resolve('tinypool/package.json'))
  const ownFiles = ['package.json', ...filesIn(join(tinypool, 'dist'), '.js').map((file) => `dist/${file}`)]
  return JSON.stringify({
    'package.json': '{ "type": "module" }',
    ...Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text])),
    ...Object.fromEntries(
      ownFiles.map((file) => [`node_modules/tinypool/${file}`, readFileSync(join(tinypool, file), 'utf8')]),
    ),
  })
}
