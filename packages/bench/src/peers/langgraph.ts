import { join } from 'node:path'
import { checkpointedBytes } from '@anabranch/store/testing'
import { tempFolder } from '@anabranch/testkit'
import Sqlite from 'better-sqlite3'
import { timed } from '../harness/measure.ts'
import { type Contender, type Content, FORK_PROMPT, isReply, plainText } from './contender.ts'
import { loadPeer } from './install.ts'

type Config = { configurable: { thread_id: string; checkpoint_id?: string } }
type Messages = { messages: { content: Content }[] }

interface Graph {
  invoke(input: object, config: Config): Promise<unknown>
  getState(config: Config): Promise<{ values: Messages }>
}

interface Builder {
  addNode(name: string, run: () => object): Builder
  addConditionalEdges(from: string, to: () => string): Builder
  compile(options: { checkpointer: Saver }): Graph
}

type Saver = { getTuple(config: Config): Promise<{ config: Config }> }

interface Module {
  StateGraph: new (state: unknown) => Builder
  StateSchema: new (fields: object) => unknown
  MessagesDeltaValue: unknown
}

/** With its delta channel, which stores each message once and not again in every checkpoint. */
export async function langGraph(): Promise<Contender> {
  // Whatever the shell says, nothing is traced to a service.
  for (const name of Object.keys(process.env)) if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name]
  const { StateGraph, StateSchema, MessagesDeltaValue } = await loadPeer<Module>(
    '@langchain/langgraph',
    'dist/index.js',
  )
  const { SqliteSaver } = await loadPeer<{ SqliteSaver: new (db: unknown) => Saver }>(
    '@langchain/langgraph-checkpoint-sqlite',
    'dist/index.js',
  )
  const file = join(tempFolder(), 'checkpoints.sqlite')
  let waiting: object[] = []
  const next = () => (waiting.length > 0 ? 'model' : '__end__')

  function connect() {
    const db = new Sqlite(file)
    const checkpointer = new SqliteSaver(db)
    const graph = new StateGraph(new StateSchema({ messages: MessagesDeltaValue }))
      .addNode('model', () => ({ messages: waiting.splice(0, 1) }))
      .addConditionalEdges('__start__', next)
      .addConditionalEdges('model', next)
      .compile({ checkpointer })
    return { db, checkpointer, graph }
  }

  const { db, checkpointer, graph } = connect()
  const thread = { configurable: { thread_id: 'run' } }
  const ends = new Map<number, Config>()
  let recorded = 0

  function invoke(config: Config, texts: readonly string[], on = graph) {
    const [first, ...rest] = texts.map((content, index) => ({
      role: isReply(index) ? 'ai' : 'user',
      content,
    }))
    waiting = rest
    const options = { durability: 'sync', recursionLimit: texts.length + 1 }
    return timed(() => on.invoke({ messages: [first] }, { ...config, ...options }))
  }

  function endAt(steps: number): Config {
    const end = ends.get(steps)
    if (!end) throw new Error(`No call ended after ${steps} steps.`)
    return end
  }

  return {
    name: 'LangGraph',
    async record(texts) {
      const ms = await invoke(thread, texts)
      recorded += texts.length
      ends.set(recorded, (await checkpointer.getTuple(thread)).config)
      return ms
    },
    fork: (steps) => invoke(endAt(steps), [FORK_PROMPT]),
    async forkCold(steps) {
      const start = performance.now()
      const fresh = connect()
      await invoke(endAt(steps), [FORK_PROMPT], fresh.graph)
      const ms = performance.now() - start
      fresh.db.close()
      return ms
    },
    async open() {
      const fresh = connect()
      let messages: Messages['messages'] = []
      const ms = await timed(
        async () => ({ messages } = (await fresh.graph.getState(endAt(recorded))).values),
      )
      fresh.db.close()
      return { ms, texts: messages.map(({ content }) => plainText(content)) }
    },
    bytes: async () => checkpointedBytes(file),
    close: () => void db.close(),
  }
}
