import type { RunId } from '@anabranch/core'
import { type Checkout, checkoutClosed, type Process } from '@anabranch/workspace'
import { join, type Streams } from '../wire/streams.ts'
import type { WorkerContext } from './context.ts'
import type { Handlers } from './handlers.ts'

/** JSON turns infinity into null. */
const limited = <T extends { timeoutMs: number }>(request: T): T => ({
  ...request,
  timeoutMs: request.timeoutMs ?? Number.POSITIVE_INFINITY,
})

/** The calls that run processes. */
export function checkoutHandlers(
  { workspace, fromWire, toWire, accessOf, variablesOf }: WorkerContext,
  streams: Streams,
) {
  const open = new Map<number, { checkout: Checkout; run: RunId }>()
  const ids = new WeakMap<Checkout, number>()
  const programs = new Map<string, Process>()
  let nextId = 0

  function describe(run: RunId, checkout: Checkout) {
    const id = ids.get(checkout) ?? nextId++
    if (!ids.has(checkout)) void checkout.closed.then(() => open.delete(id))
    ids.set(checkout, id)
    open.set(id, { checkout, run })
    return { id, folder: checkout.folder, port: checkout.port }
  }

  function find(id: number) {
    const found = open.get(id)
    if (found) return found
    throw checkoutClosed()
  }

  const at = (id: number) => find(id).checkout

  return {
    async run({ scope, files, access, ...command }, { signal, emit }) {
      const request = { ...limited(command), ...(await accessOf(access)), signal, onOutput: emit }
      const outcome = await workspace.run(scope, await fromWire(scope.run, files), request)
      const checkout = command.discard ? undefined : workspace.openCheckout(scope.branch)
      return {
        ...outcome,
        files: toWire(scope.run, outcome.files),
        checkout: checkout ? describe(scope.run, checkout) : null,
      }
    },
    checkout: async ({ scope, files, access }, { signal }) =>
      describe(
        scope.run,
        await workspace.checkout(scope, await fromWire(scope.run, files), await accessOf(access), signal),
      ),
    async release({ scope }) {
      await workspace.release(scope)
      return { isOpen: workspace.openCheckout(scope.branch) !== undefined }
    },

    exec: ({ checkout, ...command }, { signal, emit }) =>
      at(checkout).exec({ ...limited(command), signal, onOutput: emit }),
    async snapshot({ checkout: id }) {
      const { checkout, run } = find(id)
      const { files, notices } = await checkout.snapshot()
      return { files: toWire(run, files), notices }
    },
    async sync({ checkout: id, files }) {
      const { checkout, run } = find(id)
      await checkout.sync(await fromWire(run, files))
    },
    async connect({ checkout, port, stream }) {
      join(await at(checkout).connect(port), streams.open(stream))
    },
    async spawn({ checkout, stream, argv, network, variables }) {
      const program = await at(checkout).spawn({
        argv,
        network,
        variables: variables && variablesOf(variables),
      })
      programs.set(stream, program)
      streams.open(`${stream}-in`).pipe(program.stdin)
      program.stdout.pipe(streams.open(`${stream}-out`))
      program.stderr.pipe(streams.open(`${stream}-err`))
    },
    exited({ stream }, { signal }) {
      const program = programs.get(stream) as Process
      programs.delete(stream)
      signal.addEventListener('abort', () => void program.kill())
      return program.exited
    },
    closed: ({ checkout }) => open.get(checkout)?.checkout.closed,
    close: ({ checkout }) => open.get(checkout)?.checkout.close(),

    listServices: ({ checkout }) => open.get(checkout)?.checkout.services.list() ?? [],
    startService: ({ checkout, command, name }) => at(checkout).services.start(command, name),
    readService: ({ checkout, name, after }) => at(checkout).services.read(name, after),
    waitForService: ({ checkout, name, until }, { signal }) =>
      at(checkout).services.wait(name, { ...limited(until), signal }),
    stopService: ({ checkout, name }) => at(checkout).services.stop(name),
  } satisfies Partial<Handlers>
}
