// A server for tests to kill, while it runs a command on a worker.
import { EMPTY_TREE, stageObjects } from '@anabranch/trees'
import { openWorkspaceWithWorkers } from './open.ts'

const { home, env, command, placement } = JSON.parse(process.argv[2])
const workspace = await openWorkspaceWithWorkers({ home, env, runner: 'container', objects: stageObjects() })
const request = { command, placement, timeoutMs: 60_000, network: false, variables: {} }
await workspace.run({ run: 'r', branch: 'b', project: null }, { tree: EMPTY_TREE, layers: null }, request)
