import { styleText } from 'node:util'
import type { Command } from 'commander'

/** In the order of `--help`, each with the few words that stand there. */
const GROUPS: Record<string, Record<string, string>> = {
  Everyday: {
    run: 'start a run on this folder',
    record: 'record your own Claude Code or Codex',
    fork: 'try other ways from any step',
    send: 'tell a branch more',
    graph: 'draw the run',
    compare: 'put branches side by side',
    merge: 'join the files and knowledge of branches',
    apply: 'bring a branch into your folder, or into git',
    undo: 'take back a merge, fork, archive or apply',
    serve: 'open the explorer (the default)',
  },
  'Look closer': {
    show: 'print a step whole',
    diff: "print a step's or a branch's changes",
    log: "list a branch's steps",
    branches: "list a run's branches",
    runs: 'list runs',
    search: 'find steps by their words',
    bisect: 'find the step that broke a check',
  },
  'Steer branches': {
    stop: 'stop a branch',
    resume: 'let it go on',
    retry: 'try its instruction again',
    update: "bring your folder's changes into it",
    compact: 'replace its context with a summary',
    budget: 'show or change its limits',
    script: 'run a workflow of many agents',
  },
  'Work in a branch yourself': {
    shell: 'open a terminal on a step',
    exec: 'run one command there',
    attach: "go on in the agent's own interface",
    open: 'get a folder for your editor',
    ps: 'list its services',
    checkout: "write a step's files to a new folder",
  },
  Merging: {
    resolve: "settle a merge's conflicts",
    merges: 'list pending merges',
    combine: 'have the model write one version of several',
    redo: 'do again what was undone',
    operations: 'list what can be undone',
  },
  Organize: {
    rename: 'name a run, a branch or a step',
    bookmark: 'mark a step',
    archive: 'set a run or branches aside',
    delete: 'delete one for good',
    import: "read other agents' logs, or an archive",
    export: 'save an archive, a page or Markdown',
  },
  'Set up and maintain': {
    models: 'list models and prices',
    model: "set a model's prices and limits",
    instructions: "list this folder's instructions and skills",
    mcp: 'list or approve MCP servers',
    completion: 'set up completion for bash, zsh or fish',
    doctor: 'check this machine',
    rebuild: "build SQLite's addon for this Node",
    verify: 'check the stored data',
    storage: 'show what each run keeps on disk',
    trim: "drop the ignored files of a run's old steps",
    gc: 'free the space of what was deleted',
    backup: 'copy the stored data',
  },
}

const EXAMPLE = [
  ['run "Find out why the tests fail"', 'starts branch 1'],
  ['fork 1 "Fix it" -n 3 --check "npm test"', 'tries three times'],
  ['compare 1.1 1.2 1.3', 'shows which did best'],
  ['apply 1.2', 'changes your folder'],
] as const

const NAMES = `  1.2 or its label is a branch, and 1.2@5 its fifth step. They mean the
  project's latest run, unless you give --run. Ids work too, and may be cut.
  A prompt of "-" is read from standard input.`

/** Call it once every command is there. */
export function arrangeHelp(program: Command) {
  const entries = Object.entries(GROUPS).flatMap(([group, commands]) =>
    Object.entries(commands).map(([name, summary]) => ({ group, name, summary })),
  )
  const names = entries.map(({ name }) => name)
  const indexOf = (command: Command) => names.indexOf(command.name())
  for (const command of program.commands) {
    const entry = entries[indexOf(command)]
    command.helpGroup(`${entry?.group ?? 'More'}:`).summary(entry?.summary ?? '')
  }
  // Commander prints groups in the order of its list. A command that has no place goes last.
  const rank = (command: Command) => (indexOf(command) < 0 ? entries.length : indexOf(command))
  ;(program.commands as Command[]).sort((a, b) => rank(a) - rank(b))

  const title = (text: string) => styleText('bold', text)
  const example = () =>
    EXAMPLE.map(([line, effect]) => `  anabranch ${line.padEnd(41)}${styleText('dim', `# ${effect}`)}`)
  program
    .commandsGroup('Set up and maintain:')
    .helpCommand('help [command]', 'explain a command and its flags')
    .configureHelp({
      styleTitle: title,
      subcommandTerm: (command) => command.name(),
      commandDescription: (command) =>
        [command.description(), '', title('Example:'), ...example()].join('\n'),
    })
    .addHelpText('after', () => `\n${title('Names:')}\n${NAMES}`)
}
