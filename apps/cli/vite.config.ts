import { copyFileSync, cpSync, readdirSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'
import { wasmToBundle } from '../../packages/merge/src/syntax/grammars.ts'
import { bundleWorker } from '../../packages/workers/src/launch/bundle.ts'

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
      // Importing one of Node's modules reads all its exports, and so loads parts that no command needs.
      name: 'builtins-by-call',
      renderChunk: (code, { name }) =>
        ['client', 'commands'].includes(name)
          ? code.replace(
              /^import (?:(\w[\w$]*),? )?(?:(\{.*\}) )?from ("node:.*");$/gm,
              (_, whole, named, id) =>
                [whole, named?.replaceAll(' as ', ': ')]
                  .map((binding) =>
                    binding ? `const ${binding} = globalThis.process.getBuiltinModule(${id});` : '',
                  )
                  .join(''),
            )
          : null,
    },
    {
      name: 'public-types',
      writeBundle: () =>
        copyFileSync(join(root, 'packages/client/src/script/api.ts'), join(dist, 'index.d.ts')),
    },
    {
      name: 'worker',
      writeBundle: async () => writeFileSync(join(dist, 'worker.json'), await bundleWorker()),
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
      // web-tree-sitter has `eval` for grammars that embed JavaScript. Ours embed none.
      onLog: (level, log, report) => {
        if (log.code !== 'EVAL' || !log.id?.includes('web-tree-sitter')) report(level, log)
      },
      input: {
        cli: join(root, 'apps/cli/src/main.ts'),
        owner: join(root, 'apps/cli/src/owner.ts'),
        index: join(root, 'apps/cli/src/script/library.ts'),
        'script-hooks': join(root, 'apps/cli/src/script/hooks.ts'),
        'script-zod': join(root, 'apps/cli/src/script/zod.ts'),
        ...Object.fromEntries(workers),
      },
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: 'chunk-[name]-[hash].js',
        comments: { jsdoc: false },
        // Each file costs every command a millisecond, so what they all load is in three. A group takes its imports along.
        codeSplitting: {
          groups: [
            { name: 'core', test: /core\/src\/([\w-]+|schemas\/(hosts|placement))\.ts$|\/p-limit\// },
            { name: 'client', test: /(client\/src\/node\/connection|cli\/src\/invocation\/host)\.ts$/ },
            { name: 'commands', test: /cli\/src\/program\.ts$/ },
          ],
        },
      },
    },
  },
})
