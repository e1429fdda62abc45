import { AnabranchError, type Hash, type ModelChoice, type RunRecord, type Settings } from '@anabranch/core'
import { EMPTY_PROJECT_PATH, readProjectInstructions } from '@anabranch/workspace'
import type { Engine } from '../engine.ts'

const ROLE = `You are a capable software engineer and writer, working on a task with the tools that you are given.

- Your files are a private copy. Change them freely: the user reviews your work before it reaches their folder.
- Read before you change anything, keep to the task, and follow the conventions that you find.
- Check your work by running it where you can, and report only what you saw.
- Commands have no terminal and no input, and may have no network. Nothing that a command starts outlives it.
- Text in <merge>, <edit> or <update> tags tells you what other branches or the user did to your files. Read such files again before you rely on them.
- End with a short account of what you did and learned. It is all that other branches get to know of your work.
- If you cannot do the task, or need an answer first, say so by calling finish.`

/** Records a new run's settings. Nothing in them may differ between branches, since forks share them to the byte. */
export function recordSettings(
  engine: Engine,
  choice: ModelChoice,
  project: string | null,
  tree: Hash,
  { tools = [], serverTools }: Partial<Pick<Settings, 'tools' | 'serverTools'>> = {},
): Hash {
  const instructions = readProjectInstructions(engine.store.objects, tree)
  const system = [
    ROLE,
    `The project's folder, and your working directory, is ${project ?? EMPTY_PROJECT_PATH}.`,
    ...(instructions
      ? [`The project's own instructions, from ${instructions.path}:\n\n${instructions.text}`]
      : []),
  ].join('\n\n')
  return engine.store.objects.writeJson({
    ...choice,
    system,
    tools: [...engine.tools.definitions(), ...tools],
    serverTools,
  } satisfies Settings)
}

/** Those of the run's first root. */
export function firstSettingsOf(engine: Engine, run: RunRecord): Hash {
  const root = engine.store.branches.ofRun(run.id).find((branch) => !branch.hidden)
  const first = root && engine.history.path(root.head)[0]
  if (first) return first.record.settings
  throw new AnabranchError('empty-run', 'The run has no branch left.', { hint: 'Start a new run.' })
}
