// The explorer with hot reload, in front of the built server. Run it again after a change to the server.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { createServer } from 'vite'

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url))
const args = [path('anabranch.js'), 'serve', '--json', '--no-open', ...process.argv.slice(2)]
const server = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })
process.on('exit', () => server.kill())
const { url, error } = JSON.parse((await once(createInterface(server.stdout), 'line'))[0])
if (error) {
  console.error(`${error.message}\n${error.hint}`)
  process.exit(1)
}

const { origin, hash } = new URL(url)
const api = { target: origin, changeOrigin: true, headers: { origin } }
const vite = await createServer({
  root: path('../apps/web'),
  server: { host: '127.0.0.1', cors: false, proxy: { '/api': api } },
})
await vite.listen()
console.log(`The explorer, with hot reload, is at ${vite.resolvedUrls.local[0]}${hash}`)
