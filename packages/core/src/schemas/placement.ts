/** An image's name becomes an argument of another program, so it cannot look like an option. */
export const IMAGE_NAME = /^[A-Za-z0-9][\w.:/@-]{0,511}$/

/** As in `kubernetes:8`, for up to 200 pods. */
export const WORKERS = /^kubernetes:([1-9]\d?|1\d\d|200)$/

export const podsOf = (workers: string | null) => Number(WORKERS.exec(workers ?? '')?.[1]) || null
