/** What a caller can do about an error; the server maps it to an HTTP status. */
export type ErrorKind =
  | 'invalid'
  | 'unauthorized'
  | 'forbidden'
  | 'not-found'
  | 'conflict'
  | 'too-large'
  | 'unavailable'
  | 'internal'

export interface ErrorBody {
  code: string
  message: string
  hint: string
}

/** The one error type. `code` is stable and kebab-case; `hint` says what to do next. */
export class AnabranchError extends Error {
  override readonly name = 'AnabranchError'
  readonly code: string
  readonly hint: string
  readonly kind: ErrorKind

  constructor(code: string, message: string, details: { hint: string; kind?: ErrorKind; cause?: unknown }) {
    super(message, { cause: details.cause })
    this.code = code
    this.hint = details.hint
    this.kind = details.kind ?? 'invalid'
  }

  toJSON(): ErrorBody {
    return { code: this.code, message: this.message, hint: this.hint }
  }
}

/** The `code` of a system or SQLite error, such as ENOENT. */
export function systemCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code
  return typeof code === 'string' ? code : undefined
}

export function toAnabranchError(error: unknown): AnabranchError {
  if (error instanceof AnabranchError) return error
  const message = error instanceof Error ? error.message : String(error)
  const code = systemCode(error)
  if (code === 'ENOSPC' || code === 'EDQUOT' || code === 'SQLITE_FULL') {
    return new AnabranchError('disk-full', 'The disk is full.', {
      hint: 'Free some space and try again. Everything recorded so far is safe.',
      kind: 'unavailable',
      cause: error,
    })
  }
  if (code?.startsWith('SQLITE_IOERR')) {
    return new AnabranchError('disk-error', 'The store could not be read or written.', {
      hint: 'Check that the disk of the data folder is neither full nor read-only. Everything recorded so far is safe.',
      kind: 'unavailable',
      cause: error,
    })
  }
  if (code?.startsWith('SQLITE_CORRUPT')) {
    return new AnabranchError('damaged-database', "The store's file is damaged.", {
      hint: 'Copy a backup to store.sqlite in an empty folder, and set ANABRANCH_HOME to that folder.',
      kind: 'conflict',
      cause: error,
    })
  }
  if (code === 'ENOENT' && (error as { syscall?: unknown }).syscall === 'uv_cwd') {
    return new AnabranchError('missing-folder', 'The current folder no longer exists.', {
      hint: 'Change to one that does.',
      kind: 'not-found',
      cause: error,
    })
  }
  if (code === 'EACCES' || code === 'EPERM' || code === 'EROFS' || code?.startsWith('SQLITE_READONLY')) {
    return new AnabranchError('no-permission', message, {
      hint: 'Check that you may read and write there.',
      kind: 'forbidden',
      cause: error,
    })
  }
  return new AnabranchError('internal', message, {
    hint: 'This is a fault in Anabranch. Please report it with the steps that led here.',
    kind: 'internal',
    cause: error,
  })
}

export const shuttingDown = () =>
  new AnabranchError('shutting-down', 'Anabranch is shutting down.', {
    hint: 'Try again.',
    kind: 'unavailable',
  })

const CALLER_ERRORS: readonly ErrorKind[] = ['invalid', 'not-found', 'forbidden', 'too-large']

/** Other errors, such as a full disk or a damaged object, are nothing that a caller or a model could mend. */
export const isCallerError = (error: unknown): error is AnabranchError =>
  error instanceof AnabranchError && CALLER_ERRORS.includes(error.kind)
