#!/bin/sh
# Bundle CodeMirror for the playground, and gather its licences. It needs Node.js and npm.
# Every package whose code gets into the bundle is pinned, so that it comes out the same each time.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
bundled="@codemirror/commands@6.11.2 @codemirror/language@6.13.1 @codemirror/state@6.7.6
    @codemirror/view@6.44.5 @codemirror/streamparser@6.0.0 @lezer/common@1.5.7 @lezer/highlight@1.2.5
    @lezer/lr@1.4.14 @marijn/find-cluster-break@1.0.4 crelt@1.0.7 style-mod@4.1.5 w3c-keyname@2.2.8"

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
npm install --silent --ignore-scripts --prefix . esbuild@0.28.2 $bundled

node_modules/.bin/esbuild --bundle --minify --format=esm --log-level=warning \
    --banner:js="// CodeMirror, under the MIT licence: see licences/CodeMirror.txt. Made by scripts/bundle_editor.sh." \
    --outfile="$root/src/treesay/server/static/playground/codemirror.js" <<'END'
export { EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
export { EditorView, GutterMarker, keymap, lineNumberMarkers, lineNumbers } from "@codemirror/view";
export {
  history, historyField, historyKeymap, invertedEffects, isolateHistory, redo, redoDepth,
  standardKeymap, undo, undoDepth,
} from "@codemirror/commands";
END

for package in $bundled; do
    printf '==== %s\n\n%s\n\n' "$package" "$(cat "node_modules/${package%@*}"/LICENSE*)"
done > "$root/licences/CodeMirror.txt"
