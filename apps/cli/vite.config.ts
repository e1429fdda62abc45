import { copyFileSync, cpSync, readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'
import { wasmToBundle } from '../../packages/merge/src/syntax/grammars.ts'

const root = fileURLToPath(new URL('../..', import.meta.url))
const dist = join(root, 'dist')

const workers = readdirSync(join(root, 'packages')).flatMap((name) => {
  const source = join(root, 'packages', name, 'src')
  const files = readdirSync(source, { recursive: true, encoding: 'utf8' })
  return files
    .filter((file) => file.endsWith('.worker.ts'))
    .map((file) => [basename(file, '.ts'), join(source, file)])
})

// One flat folder, so that any chunk finds a worker or the owner beside itself.
export default defineConfig({
  ssr: { noExternal: true, external: ['better-sqlite3', 'esbuild', 'tinypool'] },
  plugins: [
    {
      name: 'public-types',
      writeBundle: () =>
        copyFileSync(join(root, 'packages/client/src/script/api.ts'), join(dist, 'index.d.ts')),
    },
    {
      name: 'grammars',
      writeBundle() {
        for (const { from, to } of wasmToBundle()) cpSync(from, join(dist, to), { dereference: true })
      },
    },
  ],
  build: {
    ssr: true,
    target: 'node20',
    outDir: dist,
    emptyOutDir: false,
    rolldownOptions: {
      input: {
        cli: join(root, 'apps/cli/src/main.ts'),
        owner: join(root, 'apps/cli/src/owner.ts'),
        index: join(root, 'apps/cli/src/script/library.ts'),
        'script-hooks': join(root, 'apps/cli/src/script/hooks.ts'),
        'script-zod': join(root, 'apps/cli/src/script/zod.ts'),
        ...Object.fromEntries(workers),
      },
      output: { entryFileNames: '[name].js', chunkFileNames: 'chunk-[name]-[hash].js' },
    },
  },
})
