// The package's public types. The build ships this file as they are, so it imports nothing.

export type Verdict = 'done' | 'failed' | 'blocked'

export interface Result {
  verdict: Verdict
  summary: string
  output?: unknown
  artifacts: { path: string; sha256: string }[]
  check?: { command: string; runs: number; passes: number; exitCode: number | null; durationMs: number }
  /** Set where the engine, not the model, decided the verdict. */
  reason?: { code: string; message: string; hint: string }
}

export interface Step {
  id: string
  parent: string | null
  name: string
  tree: string
  kind: 'prompt' | 'reply' | 'tool' | 'merge' | 'edit' | 'summary'
}

export interface Merge {
  id: string
  /** Null while in conflict. */
  step: string | null
  tree: string | null
  conflicts: { path: string; kind: string }[]
  warnings: { path: string; kind: string }[]
  /** Where lines conflicted and were merged by syntax. */
  bySyntax?: { path: string; line: number; lineCount: number }[]
  /** Why a required check failed: the ids of the sides that fail alone, or else of the fewest sources that fail. */
  trial?: { output: string; failingSides: string[] | null; failingSources: string[] | null }
}

export interface TransferOptions {
  dryRun?: boolean
  prefer?: 'folder' | 'branch'
  byLine?: boolean
}

/** A file or folder, or some of a file's hunks, counted from 1. */
export interface Selection {
  path: string
  hunks?: number[]
}

export interface GitBranchOptions extends TransferOptions {
  message?: string
  writeMessage?: boolean
  commits?: boolean
  only?: Selection[]
  runHooks?: boolean
  push?: boolean
  pr?: boolean
  title?: string
  body?: string
  includeIgnored?: string[]
}

/** The outcome of an apply, a git branch or an update. */
export interface Transfer {
  state: 'preview' | 'done' | 'conflict' | 'up-to-date'
  files: { path: string; added: number; removed: number }[]
  conflicts: { path: string; kind: string; message: string }[]
  warnings: { code: string; message: string }[]
}

export interface GitBranch extends Transfer {
  commit: string | null
  commits: { id: string | null; subject: string; own: boolean }[]
  heldBack: { path: string }[]
  pullRequest: { title: string; body: string; url: string | null } | null
}

/** A zod 4 schema, or a JSON Schema. */
export type Schema = { readonly _zod: { readonly output: unknown } } | Readonly<Record<string, unknown>>

export interface TaskOptions {
  label?: string
  /** Resolve to a handle that can be forked, instead of the answer. */
  fork?: boolean
  /** Resolve to output that fits this, instead of the final text. */
  schema?: Schema
  /** Files that must exist when the branch ends. */
  artifacts?: readonly string[]
  /** A shell command that must pass for the branch to be done. */
  check?: string
}

/** What commands get and reach. Forks keep it, and their lists add to it. */
export interface AccessOptions {
  /** Runs when a merge changes a dependency manifest. It is remembered for the project, and null forgets it. */
  setup?: string | null
  /** Hosts that commands may reach, such as `example.com`, `*.example.com` or `example.com:8443`. */
  allowHosts?: string[]
  /** Allow the package registries that your tools are set up for. */
  allowRegistries?: boolean
  /** Names of this process's variables to pass. Their values are not recorded, and are masked in output. */
  env?: string[]
  /** Globs of files that file tools refuse, and whose values are masked in output. */
  hide?: string[]
  /** Run commands in a container of this image, with Docker or Podman. */
  image?: string | null
  /** Run commands in up to so many pods, in kubectl's current context: `kubernetes:8`. */
  workers?: string | null
  /** Whether the project's ignored files may go to the cluster. It is remembered for the project. */
  sendIgnored?: boolean | null
}

export interface AgentOptions extends TaskOptions, AccessOptions {
  /** JSON values, and what `handle.file()` and `handle.ref()` return. They are copied at the call. */
  params?: Readonly<Record<string, unknown>>
  /** How often to run the check. */
  repeat?: number
  /** How often a failed check goes back to the agent. */
  checkRetries?: number
  /** Read and run, but change nothing. The result has `options` to fork. */
  plan?: boolean
  /** By default, a fork keeps its parent's. */
  agent?: 'builtin' | 'claude-code' | 'codex'
  model?: string
  /** In dollars, for this branch and its forks together. */
  budget?: number
  /** Stops this branch and every live descendant. */
  signal?: AbortSignal
}

export interface ForkOptions extends AgentOptions {
  /** The name or id of an earlier step to fork from, instead of the head. */
  from?: string
}

export type Task = string | (TaskOptions & { prompt: string })

type OutputOf<Options> = Options extends { schema: { _zod: { output: infer Output } } } ? Output : unknown

type AnswerOf<Options> = Options extends { schema: object } ? OutputOf<Options> : string

/** What a call with these options resolves to. */
export type Outcome<Options> = Options extends { fork: true }
  ? Handle<OutputOf<Options>>
  : 'fork' extends keyof Options
    ? true extends Options['fork']
      ? Handle<OutputOf<Options>> | AnswerOf<Options>
      : AnswerOf<Options>
    : AnswerOf<Options>

/** Stands for a recorded step or file in `params`. */
export interface Reference {
  readonly $step: string
  readonly $file?: string
}

export interface Handle<Output = unknown, Retried = unknown> extends Disposable {
  readonly id: string
  readonly number: string
  readonly label: string
  /** The final text. */
  readonly text: string
  /** The checked output, if a schema was given. */
  readonly output: Output
  readonly result: Result
  /** Its own requests only. Null where the price is unknown. */
  readonly costUsd: number | null
  steps(): Promise<Step[]>
  /** A file at the branch's head, as text. */
  read(path: string): Promise<string>
  /** For `params`: the branch's answer, or one of its steps. */
  ref(step?: Step): Reference
  /** For `params`: one of the branch's files. */
  file(path: string): Reference
  fork<const Options extends ForkOptions = NoOptions>(
    prompt: string,
    options?: Options,
  ): Promise<Outcome<Options>>
  /** Briefs one fresh agent by interviewing this branch, and forks it once per task. */
  onboard<const Tasks extends readonly Task[]>(
    tasks: Tasks,
    options?: { signal?: AbortSignal },
  ): Promise<{ -readonly [Index in keyof Tasks]: Outcome<Tasks[Index]> }>
  /** Continues the branch, or answers a blocked one. Resolves as the call that made it does. */
  send(prompt: string): Promise<Retried>
  /** Runs the branch's task again from its fork point. Resolves as the call that made it does. */
  retry(): Promise<Retried>
  /** Merges the branch's changes into the project's folder. A conflict writes nothing, and is a `state`. */
  apply(options?: TransferOptions & { only?: Selection[] }): Promise<Transfer & { remaining: string[] }>
  /** Commits them as a new git branch, or onto one that the run made. */
  gitBranch(name: string, options?: GitBranchOptions): Promise<GitBranch>
  /** Brings in the folder's changes, or the commits of the git ref `from`. */
  update(options?: TransferOptions & { from?: string }): Promise<Transfer>
  /** Frees memory once no fork of it is live. The record stays. */
  dispose(): void
}

type NoOptions = Record<never, never>

/** Why a call was rejected. `result` and `handle` are there when a branch failed or is blocked, `merge` on a conflict. */
export interface ScriptError extends Error {
  readonly code: string
  readonly hint: string
  readonly result?: Result
  readonly handle?: Handle
  readonly merge?: Merge
}

export interface MergeOptions {
  /** The side that wins where changes conflict. Without it, a conflict rejects. */
  prefer?: Handle
  /** Keep every side's lines wherever lines conflict, in branch order. `prefer` then settles the rest. */
  takeAll?: boolean
  /** Merge nothing by syntax. */
  byLine?: boolean
  /** Reject with `check-failed`, and change nothing, unless the check passes on the merged files. */
  requireCheck?: boolean
  /** What the target is told of the sources: their results, by default. */
  knowledge?: 'results' | 'summary' | 'transcript'
}

export interface Connection {
  agent<const Options extends AgentOptions = NoOptions>(
    prompt: string,
    options?: Options,
  ): Promise<Outcome<Options>>
  /** Keeps order, and lets every thunk finish before it rejects with the first error. */
  parallel<const Thunks extends readonly (() => unknown)[]>(
    thunks: Thunks,
  ): Promise<{ -readonly [Index in keyof Thunks]: Awaited<ReturnType<Thunks[Index]>> }>
  merge(target: Handle, sources: Handle | readonly Handle[], options?: MergeOptions): Promise<Merge>
  /** Stops what still runs, and lets the process end. */
  close(): Promise<void>
}

export interface ConnectOptions extends AccessOptions {
  /** The run's title. By default, its first prompt. */
  title?: string
  /** By default the current folder. Null starts from an empty tree. */
  project?: string | null
  agent?: ForkOptions['agent']
  provider?: 'anthropic' | 'openai'
  model?: string
  effort?: 'low' | 'medium' | 'high' | 'xhigh' | 'max'
  /** In dollars, for the whole run. */
  budget?: number
  maxSteps?: number
  /** For every branch that names none of its own, and for merges. */
  check?: string
  repeat?: number
  checkRetries?: number
  /** For every branch that does not say otherwise. */
  plan?: boolean
  /** For every branch that names none of its own. */
  artifacts?: readonly string[]
  network?: boolean
  /** Let the run's branches search the web, through Anthropic. */
  webSearch?: boolean
  /** Run shell commands without asking where there is no sandbox. */
  autoApprove?: boolean
}

/** Connects to the data folder's owner, starting one if need be. One connection is one run. */
export declare function connect(options?: ConnectOptions): Promise<Connection>
