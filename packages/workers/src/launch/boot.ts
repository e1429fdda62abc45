import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createInterface } from 'node:readline'
import { headline, VERSION } from '@anabranch/core'
import { GREETING } from '../wire/requests.ts'
import type { Tool } from './kit.ts'
import { WORKER_FOLDER } from './launcher.ts'
import { outputTail } from './programs.ts'

const UNPACK = `const fs = require("fs")
for (const [path, text] of Object.entries(JSON.parse(fs.readFileSync("code.json", "utf8")))) {
  fs.mkdirSync(require("path").dirname("code/" + path), { recursive: true })
  fs.writeFileSync("code/" + path, text)
}
import(require("url").pathToFileURL("code/main.js"))`

// It asks for each thing that it lacks, and gets a length and so many bytes. The server says nothing more until the
// next line, so `head` cannot read too far. The shell stays, since a container's first process must reap orphans.
const BOOT = `mkdir -p "$1/kit/bin" && cd "$1" && echo $$ > pid || exit
want() { echo "anabranch wants $1 $(uname -m)"; read -r size || exit; }
fetch() { [ -e "kit/$1.whole" ] && return; want "$1"; [ "$size" = 0 ] || { head -c "$size" | tar -xof - -C kit && : > "kit/$1.whole"; } || exit; }
node=node
case $(node --version 2>/dev/null) in v20.19.*|v20.[2-9][0-9].*|v2[2-9].*|v[3-9][0-9].*) ;; *) fetch node; node=$1/kit/bin/node;; esac
command -v bwrap >/dev/null || fetch bwrap
want code; head -c "$size" > code.json && rm -rf code && "$node" -e "$2"
exit`

/** What a container or pod runs to become a worker. The image needs only a shell and its usual tools. */
export const BOOT_COMMAND = ['sh', '-c', BOOT, 'sh', WORKER_FOLDER, UNPACK]

let code: Promise<string> | undefined

/** The server sends the worker its program, so the two are always of one version. */
const workerCode = () =>
  (code ??= import.meta.url.endsWith('.ts')
    ? import(/* @vite-ignore */ new URL('./bundle.ts', import.meta.url).href).then(({ bundleWorker }) =>
        bundleWorker(),
      )
    : readFile(new URL(/* @vite-ignore */ './worker.json', import.meta.url), 'utf8'))

/** Gives a new process what it asks for, until it greets as a worker. Returns why it has no bubblewrap, if so. */
export async function boot(
  child: ChildProcessWithoutNullStreams,
  kit: (tool: Tool, processor: string) => Promise<Buffer>,
): Promise<string | null> {
  let errorOutput = ''
  let lack: string | null = null
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    errorOutput = (errorOutput + text).slice(-4000)
  })
  child.stdin.on('error', () => child.stdin.destroy())
  const closed = once(child, 'close').catch((error: Error) => {
    errorOutput = error.message
  })
  const lines = createInterface({ input: child.stdout })
  for await (const line of lines) {
    if (line === GREETING) {
      lines.close()
      return lack
    }
    if (line.startsWith('anabranch worker '))
      throw new Error(
        `it is of version ${headline(line.slice('anabranch worker '.length))}, and this is ${VERSION}`,
      )
    const [, wanted, processor = ''] = /^anabranch wants (node|bwrap|code) (\w*)$/.exec(line) ?? []
    if (wanted !== 'code' && wanted !== 'node' && wanted !== 'bwrap') continue
    const bytes = await (wanted === 'code' ? workerCode().then(Buffer.from) : kit(wanted, processor)).catch(
      (error: Error) => {
        if (wanted === 'code') throw error
        lack = `the image has no ${wanted === 'node' ? 'Node 20.19 or later' : 'bubblewrap'}, and none could be sent (${error.message})`
        if (wanted === 'node') throw new Error(lack)
        return Buffer.alloc(0)
      },
    )
    child.stdin.write(`${bytes.length}\n`)
    child.stdin.write(bytes)
  }
  await closed
  throw new Error(outputTail(errorOutput) || 'it exited')
}
