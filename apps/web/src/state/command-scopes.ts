import { attempt } from '../ui/action.ts'
import type { Command } from './commands.ts'
import { currentGraph } from './open-run.ts'
import { currentSelection } from './selection.ts'
import { isComparing } from './view.ts'

/** Gives the `when` and `run` of a command that acts on a subject, and is offered only while there is one. */
function scope<Subject>(find: () => Subject | undefined) {
  return (
    act: (subject: Subject) => unknown,
    applies: (subject: Subject) => boolean = () => true,
  ): Pick<Command, 'when' | 'run'> => ({
    when() {
      const subject = find()
      return subject !== undefined && applies(subject)
    },
    run() {
      const subject = find()
      if (subject) attempt(async () => act(subject))
    },
  })
}

export const onRun = scope(() => currentGraph()?.run)

/** What is selected in the graph, while the graph shows. */
export const onSelection = scope(() => (isComparing() ? undefined : currentSelection()))
