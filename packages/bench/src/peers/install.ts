import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

export const PEERS = {
  '@anthropic-ai/claude-agent-sdk': '0.3.358',
  '@earendil-works/pi-coding-agent': '1.10.0',
  '@langchain/core': '1.5.1',
  '@langchain/langgraph': '1.7.5',
  '@langchain/langgraph-checkpoint-sqlite': '1.0.4',
}

const FOLDER = fileURLToPath(new URL('../../../../node_modules/.cache/peers', import.meta.url))

/** Once, outside the workspace's lock file. None of their install scripts runs. */
export function installPeers(): void {
  const manifest = JSON.stringify({ private: true, dependencies: PEERS })
  const done = join(FOLDER, 'installed')
  if (existsSync(done) && readFileSync(done, 'utf8') === manifest) return
  console.error('Installing the peers (300 MB)…')
  mkdirSync(FOLDER, { recursive: true })
  writeFileSync(join(FOLDER, 'package.json'), manifest)
  const flags = ['--ignore-scripts', '--omit=optional', '--no-audit', '--no-fund', '--loglevel=error']
  execFileSync('npm', ['install', ...flags], { cwd: FOLDER, stdio: ['ignore', 'ignore', 'inherit'] })
  writeFileSync(done, manifest)
}

/** `Module` is what the caller uses of it: the peers' own types are not there when the workspace is checked. */
export const loadPeer = <Module>(name: keyof typeof PEERS, file: string): Promise<Module> =>
  import(pathToFileURL(join(FOLDER, 'node_modules', name, file)).href)
