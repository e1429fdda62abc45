/** Unlike `shellWord`, it always quotes. Our installed hooks are recognized by their closing quote. */
export const shellQuote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`
