import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '@anabranch/testkit'

// Stand-ins for `podman` and `kubectl`. The worker is the real one, as a plain child process in a folder of its own.

const COMMON = `#!/bin/sh
here=\${0%/*}
PATH='${process.env.PATH}'
mkdir -p "$here/running" "$here/volumes"
echo "$*" | head -n 1 >> "$here/calls"
[ -e "$here/refusal" ] && case " $* " in *" run "*|*" create "*) cat "$here/refusal" >&2; exit 1;; esac
work() {
  echo $$ > "$here/running/$name"
  [ -e "$here/impostor" ] && . "$here/impostor"
  exec env -i PATH="$PATH" sh -c "$3" sh "$here/volumes/$volume" "$6"
}
for last; do :; done
`

const ENGINE = `${COMMON}
case $1 in
  version) echo 'Client: Podman Engine' ;;
  run)
    while [ "$1" != sh ]; do
      case $1 in --name) name=$2 ;; --volume) volume=\${2%:*} ;; esac
      shift
    done
    work "$@" ;;
  rm) rm -f "$here/running/$last" ;;
  volume) chmod -R u+rwX "$here/volumes/$last"; rm -rf "$here/volumes/$last" ;;
esac`

const KUBECTL = `${COMMON}
[ "$1" = config ] && exec printf 'test\\nforks'
[ "$1 $2" = '--context=test --namespace=forks' ] || exit 2
shift 2
case $1 in
  create) { cat; echo; } >> "$here/manifests" ;;
  get) cat "$here/pod" 2>/dev/null || echo '{ "status": { "phase": "Running" } }' ;;
  exec) name=$3 volume=$3; shift 6; work "$@" ;;
  delete) chmod -R u+rwX "$here/volumes/$3" 2>/dev/null; rm -rf "$here/volumes/$3"; rm -f "$here/running/$3" ;;
esac`

/** `env` leads to the stand-ins, and to no real engine or cluster. */
export function standIns() {
  const folder = tempFolder({
    podman: { content: ENGINE, executable: true },
    kubectl: { content: KUBECTL, executable: true },
    'running/.keep': '',
    'volumes/.keep': '',
    calls: '',
    manifests: '',
  })
  const namesIn = (name: string) => readdirSync(join(folder, name)).filter((each) => each !== '.keep')
  const linesOf = (name: string) => readFileSync(join(folder, name), 'utf8').split('\n').filter(Boolean)
  return {
    folder,
    env: { PATH: `${folder}:${process.env.PATH}`, ANABRANCH_ENGINE: join(folder, 'podman') },
    calls: () => linesOf('calls'),
    manifests: () => linesOf('manifests').map((line) => JSON.parse(line)),
    /** The containers or pods that have not been removed. */
    running: () => namesIn('running'),
    volumes: () => namesIn('volumes'),
    /** The process of the worker in one of them. */
    pidOf(name: string): number {
      const shell = readFileSync(join(folder, 'running', name), 'utf8').trim()
      const rows = execFileSync('ps', ['-A', '-o', 'ppid=,pid='], { encoding: 'utf8' })
      return Number(new RegExp(`^ *${shell} +(\\d+)$`, 'm').exec(rows)?.[1])
    },
  }
}

/** A Podman with storage of its own and two images, which `.ci/podman` makes. */
export function realPodman() {
  const program = process.env.ANABRANCH_TEST_PODMAN
  if (!program) return undefined
  const env = { PATH: process.env.PATH, ANABRANCH_ENGINE: program, ANABRANCH_IMAGE: 'localhost/with-node' }
  const list = (...args: string[]) =>
    execFileSync(program, args, { encoding: 'utf8' }).split('\n').filter(Boolean)
  return { env, list }
}
