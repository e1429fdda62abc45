export const MCP_FILE = '.mcp.json'

/** `${NAME}`, or `${NAME:-fallback}`. Other clients write `${env:NAME}`. */
export const MCP_VARIABLE = /\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g
