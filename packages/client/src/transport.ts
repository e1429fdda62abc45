export interface HttpRequest {
  method: string
  headers: Record<string, string>
  body?: string | Blob | ReadableStream<Uint8Array>
  signal?: AbortSignal
}

/** Its body can be taken once, in either way. */
export interface HttpReply {
  readonly status: number
  readonly isDownload: boolean
  /** The body as text, in the pieces that it comes in. */
  text(): AsyncIterable<string>
  response(): Response
}

export type Transport = (url: URL, request: HttpRequest) => Promise<HttpReply>

export const overFetch: Transport = async (url, request) => {
  const response = await fetch(url, { ...request, duplex: 'half' } as RequestInit)
  return {
    status: response.status,
    isDownload: response.headers.has('content-disposition'),
    // Safari cannot iterate over a stream.
    async *text() {
      const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader()
      for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read())
        yield piece.value
    },
    response: () => response,
  }
}
