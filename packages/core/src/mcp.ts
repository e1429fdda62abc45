export const MCP_FILE = '.mcp.json'

/** `${NAME}`, or `${NAME:-fallback}`. */
export const MCP_VARIABLE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g
