const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  409: 'conflict_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  504: 'timeout_error',
  529: 'overloaded_error',
}

export function errorTypeOf(status: number): string {
  return ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error')
}

export interface FailureDetails {
  type?: string
  /** The SDK's `errorCode`, such as `enforced_spend_limit_reached`. */
  code?: string
  headers?: Record<string, string>
}

export class ApiFailure extends Error {
  readonly status: number
  readonly type: string
  readonly code: string | undefined
  readonly headers: Record<string, string>

  constructor(status: number, message: string, details: FailureDetails = {}) {
    super(message)
    this.status = status
    this.type = details.type ?? errorTypeOf(status)
    this.code = details.code
    this.headers = details.headers ?? {}
  }
}

/** Rejects the request with a 400 unless the rule holds. */
export function demand(rule: unknown, path: string, problem: string): asserts rule {
  if (!rule) throw new ApiFailure(400, `${path}: ${problem}`)
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function demandFields(value: object, path: string, allowed: readonly string[]): void {
  const extra = Object.keys(value).find((field) => !allowed.includes(field))
  demand(extra === undefined, path ? `${path}.${extra}` : `${extra}`, 'Extra inputs are not permitted')
}

export function demandObjects(value: unknown, path: string): void {
  demand(Array.isArray(value) && value.every(isObject), path, 'Input should be a list of objects')
}
