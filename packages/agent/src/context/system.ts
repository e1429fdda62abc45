import { EMPTY_PROJECT_PATH } from '@anabranch/workspace'
import { quoteInstructions } from '../setup/instructions.ts'
import type { ProjectSetup } from '../setup/project.ts'

const ROLE = `You are a capable software engineer and writer, working on a task with the tools that you are given.

- Your files are a private copy. Change them freely: the user reviews your work before it reaches their folder.
- Read before you change anything, keep to the task, and follow the conventions that you find.
- Check your work by running it where you can, and report only what you saw.
- Commands have no terminal and no input, and may have no network. Nothing that a command starts outlives it.
- Text in <merge>, <edit> or <update> tags tells you what other branches or the user did to your files. Read such files again before you rely on them.
- Text in <environment> tags is from Anabranch, which runs you. The latest word on a topic holds.
- End with a short account of what you did and learned. It is all that other branches get to know of your work.
- If you cannot do the task, or need an answer first, say so by calling finish.`

export type ProjectFiles = { project: string | null; setup?: ProjectSetup }

/** Nothing in it may differ between branches, since forks share it to the byte. */
export function systemText({ project, setup }: ProjectFiles): string {
  const skills = (setup?.skills ?? []).flatMap(({ name, description }) =>
    description === undefined ? [] : `- ${name}: ${description}`,
  )
  return [
    ROLE,
    `The project's folder, and your working directory, is ${project ?? EMPTY_PROJECT_PATH}.`,
    ...quoteInstructions(setup?.instructions ?? []),
    ...(skills.length > 0 ? [`The project's skills, which the skill tool loads:\n${skills.join('\n')}`] : []),
  ].join('\n\n')
}
