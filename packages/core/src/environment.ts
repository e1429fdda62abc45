import type { Environment } from './schemas/environment.ts'

// What toolchains need to find themselves. Anything else may be a secret, and stays behind.
const SHELL_VARIABLE =
  /^(PATH|HOME|USER|LOGNAME|LANG|LANGUAGE|LC_[A-Z]+|TZ|XDG_(CACHE|CONFIG|DATA|STATE)_HOME|GO(PATH|ROOT|FLAGS|MODCACHE)|(JAVA|CARGO|RUSTUP|GEM|PNPM|VOLTA|ANDROID|GRADLE|MAVEN|COREPACK)_HOME|(PYENV|RBENV|NODENV|DOTNET)_(ROOT|VERSION)|(NVM|FNM|ASDF|ASDF_DATA|MISE_DATA|SDKMAN|DENO|DEVELOPER)_DIR|BUN_INSTALL|GEM_PATH|VIRTUAL_ENV|CONDA_PREFIX|SDKROOT|(LD_LIBRARY|PKG_CONFIG)_PATH|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|ANABRANCH_BROWSER)$/

/** Those that describe this machine, and mean nothing in an image. A sandbox has a home folder at any path. */
export const isMachineVariable = (name: string) =>
  SHELL_VARIABLE.test(name) && !/^(HOME|TZ|GOFLAGS)$/.test(name)

/** These name the package registries that tools use. One whose URL holds a credential stays behind. */
const REGISTRY_VARIABLE =
  /^((p?npm_config|yarn|yarn_npm|corepack_npm|bun_config)_registry(_server)?|(pip|uv)_(extra_|default_)?index(_url)?|cargo_registries_\w+_index|goproxy)$/i

/** What Claude Code and Codex read: their settings, their keys, and the way to their model servers. */
const AGENT_VARIABLE =
  /^((ANTHROPIC|CLAUDE|OPENAI|CODEX|AWS|AZURE|GOOGLE|GCLOUD|CLOUD_ML|VERTEX|DISABLE|ENABLE|MAX|MCP|BASH_(DEFAULT|MAX)|OTEL)_\w+|\w+_API_KEY|(HTTPS?|ALL|NO)_PROXY|(https?|all|no)_proxy|API_TIMEOUT_MS|ANABRANCH_(CLAUDE|CODEX)_BIN)$/

/** An agent sets these for its own commands. They would tie a new one to the session that called Anabranch. */
const SESSION_VARIABLE =
  /^(CLAUDE_(PROJECT_DIR|ENV_FILE|CODE_(ENTRYPOINT|SESSION_ID|SSE_PORT))|CODEX_(THREAD_ID|SANDBOX\w*))$/

/** What a process hands to the branches that it starts. */
export function environmentFrom(
  variables: Readonly<Record<string, string | undefined>>,
  folder: string | null,
): Environment {
  const setting = (name: string) => variables[name]?.trim() || undefined
  const eitherCase = (name: string) => setting(name.toLowerCase()) ?? setting(name)
  const headers = (custom: string, named: Record<string, string>) => {
    const lines = Object.entries(named).map(
      ([header, name]) => setting(name) && `${header}: ${setting(name)}`,
    )
    return [setting(custom), ...lines].filter(Boolean).join('\n') || undefined
  }
  const proxy = {
    http: eitherCase('HTTP_PROXY'),
    https: eitherCase('HTTPS_PROXY'),
    bypass: eitherCase('NO_PROXY'),
  }
  const shell: Record<string, string> = {}
  const agents: Record<string, string> = {}
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) continue
    if (AGENT_VARIABLE.test(name) && !SESSION_VARIABLE.test(name)) agents[name] = value
    if (SHELL_VARIABLE.test(name) || (REGISTRY_VARIABLE.test(name) && !value.includes('@')))
      shell[name] = value
  }
  return {
    folder,
    shell,
    agents,
    anthropic: {
      baseUrl: setting('ANTHROPIC_BASE_URL'),
      apiKey: setting('ANTHROPIC_API_KEY') ?? setting('ANTHROPIC_AUTH_TOKEN'),
      headers: headers('ANTHROPIC_CUSTOM_HEADERS', { 'anthropic-workspace-id': 'ANTHROPIC_WORKSPACE_ID' }),
    },
    openai: {
      baseUrl: setting('OPENAI_BASE_URL'),
      apiKey: setting('OPENAI_API_KEY'),
      headers: headers('OPENAI_CUSTOM_HEADERS', {
        'openai-organization': 'OPENAI_ORG_ID',
        'openai-project': 'OPENAI_PROJECT_ID',
      }),
    },
    proxy: proxy.http || proxy.https ? proxy : undefined,
  }
}

// What the user's git and gh need to know who they are, to sign and to reach a remote.
const GIT_VARIABLE =
  /^(GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL)|GIT_CONFIG_\w+|GIT_(SSH\w*|SSL_\w+|ASKPASS)|SSH_(AUTH_SOCK|ASKPASS\w*)|GNUPGHOME|GPG_TTY|DISPLAY|WAYLAND_DISPLAY|XDG_RUNTIME_DIR|DBUS_SESSION_BUS_ADDRESS)$/

// These would point git away from the repository that is meant.
const GIT_LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|\w*OBJECT_DIRECTOR\w+)$/

/** The variables for making a git branch. A push, gh and hooks are the user's own programs, and get them all. */
export function gitVariablesFrom(
  variables: Readonly<Record<string, string | undefined>>,
  { push, pr, runHooks }: { push?: boolean; pr?: boolean; runHooks?: boolean },
): Record<string, string> {
  const isWanted = (name: string) =>
    push || pr || runHooks ? !GIT_LOCATION.test(name) : GIT_VARIABLE.test(name)
  return Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) =>
      value !== undefined && isWanted(name) ? [[name, value]] : [],
    ),
  )
}
