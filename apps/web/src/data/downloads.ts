import type { Hash } from '@anabranch/core'
import { queryOptions, useQuery } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { attempt } from '../ui/action.ts'
import { client } from './client.ts'

const REVOKE_AFTER_MS = 60_000

/** Saves a download under `name`. A plain link would not do, since it cannot carry the token. */
export async function saveDownload(download: Response | Blob, name: string): Promise<void> {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(download instanceof Blob ? download : await download.blob())
  link.download = name
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS)
}

/** An address for a stored image, to give to `<img>`. */
export function useObjectUrl(
  hash: Hash,
  mediaType: string,
): { url: string | undefined; error: Error | null } {
  const { data: bytes, error } = useQuery({
    queryKey: ['fixed', 'object-bytes', hash],
    queryFn: async ({ signal }) =>
      (await client.call('GET /objects/:hash', { params: { hash }, signal })).blob(),
  })
  const [url, setUrl] = useState<string>()
  useEffect(() => {
    if (!bytes) return
    const address = URL.createObjectURL(bytes.slice(0, bytes.size, mediaType))
    setUrl(address)
    return () => URL.revokeObjectURL(address)
  }, [bytes, mediaType])
  return { url: bytes && url, error }
}

export const downloadObject = (hash: Hash, name: string) =>
  attempt(async () => saveDownload(await client.call('GET /objects/:hash', { params: { hash } }), name))

export const objectTextQuery = (hash: Hash) =>
  queryOptions({
    queryKey: ['fixed', 'object-text', hash],
    queryFn: async ({ signal }) =>
      (await client.call('GET /objects/:hash', { params: { hash }, signal })).text(),
    gcTime: 30_000,
  })
