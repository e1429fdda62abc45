import tailwindcss from '@tailwindcss/vite'
import react from '@vitejs/plugin-react'
import { defineConfig, type Plugin } from 'vite'

/**
 * React Flow is one file, whose components are named and memoized in ways that look like side effects.
 * Without them, the bundler leaves out those that the explorer does not use, such as the resizer.
 */
const shakeReactFlow: Plugin = {
  name: 'shake-react-flow',
  apply: 'build',
  transform: {
    filter: { id: /@xyflow\/react\/dist\/index\.js$/ },
    handler(code) {
      const memo = /\bmemo as (\w+)/.exec(code)?.[1] ?? 'memo'
      return code
        .replace(/[\w$]+\.displayName=`\w+`/g, 'void 0')
        .replaceAll(`=${memo}(`, `=/* @__PURE__ */${memo}(`)
    },
  },
}

/** Each shape of an icon has a random key, which only quiets a warning of React's in development. */
const dropIconKeys: Plugin = {
  name: 'drop-icon-keys',
  apply: 'build',
  transform: {
    filter: { id: /lucide-react\/dist\/esm\/icons\// },
    handler: (code) => code.replace(/,\s+key: "\w+"/g, ''),
  },
}

export default defineConfig({
  plugins: [react(), tailwindcss(), shakeReactFlow, dropIconKeys],
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // A table of what each lazy part imports would weigh more than it saves on this machine's own server.
    modulePreload: false,
    // The content security policy takes fonts from this server only, so none may be inlined.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 900,
    rolldownOptions: {
      // Libraries carry directives for React's compiler and its servers, which mean nothing here.
      onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log),
    },
  },
})
