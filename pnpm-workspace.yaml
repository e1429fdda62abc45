packages:
  - apps/*
  - packages/*
  - e2e

allowBuilds:
  better-sqlite3: true
  esbuild: true
  # Only their WebAssembly is used, which needs no build.
  "@tree-sitter-grammars/tree-sitter-toml": false
  "@tree-sitter-grammars/tree-sitter-yaml": false
  tree-sitter-go: false
  tree-sitter-java: false
  tree-sitter-javascript: false
  tree-sitter-python: false
  tree-sitter-requirements: false
  tree-sitter-rust: false
  tree-sitter-typescript: false
