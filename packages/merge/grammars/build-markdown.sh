#!/bin/sh
# Makes markdown.wasm, since the grammar's makers publish no WebAssembly. Needs Debian's clang, lld and wasi-libc.
# Give it a checkout of https://github.com/tree-sitter-grammars/tree-sitter-markdown.
# The file here is of commit 5cdc549ab8f461aff876c5be9741027189299cec, by clang 14.
set -eu
grammar="$1/tree-sitter-markdown/src"
objects=$(mktemp -d)
trap 'rm -r "$objects"' EXIT

# Clang 14 makes position-independent code only for Emscripten's target.
for name in parser scanner; do
  clang --target=wasm32-unknown-emscripten -D__wasi__ -isystem /usr/include/wasm32-wasi -I "$grammar" \
    -Os -DNDEBUG -fPIC -fvisibility=hidden -c "$grammar/$name.c" -o "$objects/$name.o"
done
wasm-ld --experimental-pic -shared --no-entry --allow-undefined --strip-all --export=tree_sitter_markdown \
  "$objects/parser.o" "$objects/scanner.o" -o "$(dirname "$0")/markdown.wasm"
