import { existsSync } from 'node:fs'
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import { machine } from 'node:os'
import { dirname, join } from 'node:path'
import { queues } from '@anabranch/concurrency'
import { findProgram } from '@anabranch/workspace'
import { findEngine } from './engine.ts'
import { defaultImage } from './launcher.ts'
import { outputOf, type ProcessEnv } from './programs.ts'

export type Tool = 'node' | 'bwrap'

/** Writes a tar of the program $2 with its libraries and their loader, which runs as bin/$1 in any image. */
const PACK = `set -e
kit=$(mktemp -d); trap 'rm -rf "$kit"' EXIT
mkdir "$kit/bin" "$kit/$1"; cp "$2" "$kit/$1/$1"
start='"$here/'$1'"'
for library in $(ldd "$2" | grep -o '/[^ ]*'); do
  cp "$library" "$kit/$1"
  case \${library##*/} in ld-*) start='"$here/'\${library##*/}'" --library-path "$here" '$start;; esac
done
printf '#!/bin/sh\\nhere=\${0%%/bin/*}/%s\\nexec %s "$@"\\n' "$1" "$start" > "$kit/bin/$1"
chmod 755 "$kit/bin/$1"; tar -cf - -C "$kit" "bin/$1" "$1"`

const INSTALL = `command -v "$1" >/dev/null || { apt-get update && apt-get install -y bubblewrap; } >&2 || exit
set -- "$1" "$(command -v "$1")"`

const PLATFORMS: Record<string, string> = { x86_64: 'linux/amd64', aarch64: 'linux/arm64' }

const inTurn = queues()

/**
 * A program that an image lacks, for a processor as `uname -m` names it. It is this machine's own where
 * that would run there, and otherwise comes from the default image, once.
 */
export async function kitFor(
  tool: Tool,
  processor: string,
  folder: string,
  env: ProcessEnv,
): Promise<Buffer> {
  const own = tool === 'node' ? process.execPath : findProgram(tool, env.PATH)
  if (own && process.platform === 'linux' && processor === machine())
    return outputOf(['/bin/sh', '-c', PACK, 'sh', tool, own], { env })
  if (!Object.hasOwn(PLATFORMS, processor)) throw new Error(`there is no ${tool} for ${processor}`)
  const file = join(folder, 'kit', `${tool}-${processor}.tar`)
  return inTurn(file, async () => {
    if (existsSync(file)) return readFile(file)
    const { program } = await findEngine(env)
    const run = [
      'run',
      '--rm',
      '--log-driver',
      'none',
      `--platform=${PLATFORMS[processor]}`,
      '--entrypoint',
      '',
      defaultImage(env),
    ]
    const kit = await outputOf([program, ...run, 'sh', '-c', `${INSTALL}\n${PACK}`, 'sh', tool], {
      env,
      timeout: 900_000,
    })
    await mkdir(dirname(file), { recursive: true })
    await writeFile(`${file}.part`, kit)
    await rename(`${file}.part`, file)
    return kit
  })
}
