// An id's first letter tells its kind, however far it is shortened.
export const isRun = (id: string) => id.startsWith('r')
export const isBranch = (id: string) => id.startsWith('b')
export const isStep = (id: string) => id.startsWith('s')

export const isWholeId = (text: string) => /^[rbs][\da-hjkmnp-tv-z]{11}$/.test(text)
